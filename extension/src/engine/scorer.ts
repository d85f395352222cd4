/** The thin loop around the model: tokenise, cut into windows, batch by length, run. */

import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import type { Category } from "../categories";
import { type Bundle, checkBundle, type Manifest } from "./bundle";
import { idsOf } from "./tokenize";
import { cutWindows } from "./windows";

/** Wasm memory never shrinks, so one big batch would cost memory for good. */
const WINDOWS_PER_RUN = 32;

// More threads need cross-origin isolation and workers, which a service worker cannot start.
env.wasm.numThreads = 1;

export interface Scored {
  ids: number[];
  /** How likely the text is to be bullying, from 0 to 1. */
  score: number;
  scores: Record<Category, number>;
  /** The CNN's last hidden layer for the worst window; empty for a text with no ids. */
  features: Float32Array;
}

export interface Engine {
  readonly manifest: Manifest;
  /** One result for each text; null where it is longer than the manifest allows. */
  score(texts: string[]): Promise<(Scored | null)[]>;
  close(): Promise<void>;
}

interface Window {
  ids: number[];
  of: Scored;
}

export async function createScorer(bundle: Bundle): Promise<Engine> {
  const manifest = await checkBundle(bundle);
  const [session, tokenizer] = await Promise.all([
    // Optimising the graph adds much to every wake, and nothing to so plain a graph's speed.
    InferenceSession.create(bundle.model, { graphOptimizationLevel: "disabled" }),
    buildTokenizer(bundle.tokenizer),
  ]);

  function unscored(text: string): Scored | null {
    const ids = idsOf(tokenizer, text, manifest.max_characters);
    if (!ids) return null;
    const scores = Object.fromEntries(manifest.categories.map((category) => [category, 0]));
    return { ids, score: 0, scores: scores as Scored["scores"], features: new Float32Array() };
  }

  /** Raises each text's scores to those of its windows, which all have one length. */
  async function run(windows: Window[], length: number): Promise<void> {
    const ids = Int32Array.from(windows.flatMap((window) => window.ids));
    const textLengths = Float32Array.from(windows, (window) => window.of.ids.length);
    const outputs = await session.run({
      ids: new Tensor(ids, [windows.length, length]),
      text_length: new Tensor(textLengths, [windows.length, 1]),
    });
    windows.forEach(({ of: text }, index) => {
      const [score = 0, ...byCategory] = row(outputs.scores, index);
      if (score > text.score || text.features.length === 0) {
        text.score = score;
        text.features = row(outputs.features, index);
      }
      manifest.categories.forEach((category, column) => {
        text.scores[category] = Math.max(text.scores[category], byCategory[column] ?? 0);
      });
    });
  }

  return {
    manifest,
    async score(texts) {
      const results = texts.map(unscored);
      for (const [length, group] of windowsByLength(results, manifest)) {
        for (let start = 0; start < group.length; start += WINDOWS_PER_RUN) {
          await run(group.slice(start, start + WINDOWS_PER_RUN), length);
        }
      }
      return results;
    },
    close: () => session.release(),
  };
}

/** Waits one task, so that the browser is loading the wasm while this blocks the thread. */
async function buildTokenizer(file: Uint8Array): Promise<Tokenizer> {
  await new Promise((resume) => setTimeout(resume));
  return new Tokenizer(JSON.parse(new TextDecoder().decode(file)), {});
}

/** The graph takes no padding, so that a score cannot depend on its batch. */
function windowsByLength(texts: (Scored | null)[], manifest: Manifest): Map<number, Window[]> {
  const groups = new Map<number, Window[]>();
  for (const text of texts.filter((text) => text !== null)) {
    for (const ids of cutWindows(text.ids, manifest.window, manifest.stride)) {
      const group = groups.get(ids.length) ?? [];
      group.push({ ids, of: text });
      groups.set(ids.length, group);
    }
  }
  return groups;
}

function row(tensor: Tensor | undefined, index: number): Float32Array {
  const width = tensor?.dims[1];
  if (!tensor || width === undefined) throw new Error("The model lacks an output.");
  return (tensor.data as Float32Array).slice(index * width, (index + 1) * width);
}
