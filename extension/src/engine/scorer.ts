/** The thin loop around the model: tokenise, cut into windows and sentences, batch by length, run. */

import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import type { Category } from "../domain/categories";
import { type Bundle, checkBundle, fileOf, type Manifest } from "./bundle";
import { type Tokenize, tokenizerFrom } from "./tokenize";
import { cutSentences, cutWindows } from "./windows";

/** Wasm memory never shrinks, so one big batch would cost memory for good. */
const WINDOWS_PER_RUN = 32;
const NO_FEATURES = new Float32Array();

// More threads need cross-origin isolation and workers, which a service worker cannot start.
env.wasm.numThreads = 1;

export interface Scored {
  ids: number[];
  /** How likely the text is to be bullying, from 0 to 1. */
  score: number;
  scores: Record<Category, number>;
  /** The CNN's last hidden layer for the worst window or sentence; empty for a text with no ids. */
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
  textLength: number;
}

export async function createScorer(bundle: Bundle): Promise<Engine> {
  const manifest = await checkBundle(bundle);
  const [session, tokenize] = await Promise.all([
    // Optimising the graph adds much to every wake, and nothing to so plain a graph's speed.
    InferenceSession.create(fileOf(bundle, "model.onnx"), { graphOptimizationLevel: "disabled" }),
    buildTokenizer(fileOf(bundle, "tokenizer.json"), manifest),
  ]);

  const noScores = Object.fromEntries(
    manifest.categories.map((category) => [category, 0]),
  ) as Scored["scores"];

  function unscored(text: string): Scored | null {
    const ids = tokenize(text);
    if (!ids) return null;
    return { ids, score: 0, scores: { ...noScores }, features: NO_FEATURES };
  }

  /** Raises each text's scores to those of its windows, which all have one length. */
  async function run(windows: Window[], length: number): Promise<void> {
    const ids = new Int32Array(windows.length * length);
    const textLengths = new Float32Array(windows.length);
    windows.forEach((window, index) => {
      ids.set(window.ids, index * length);
      textLengths[index] = window.textLength;
    });
    const inputs = {
      ids: new Tensor(ids, [windows.length, length]),
      text_length: new Tensor(textLengths, [windows.length, 1]),
    };
    const outputs = await session.run(inputs, ["scores", "features"]);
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

  async function runAll(windows: Window[]): Promise<void> {
    for (const [length, group] of byLength(windows)) {
      for (let start = 0; start < group.length; start += WINDOWS_PER_RUN) {
        await run(group.slice(start, start + WINDOWS_PER_RUN), length);
      }
    }
  }

  return {
    manifest,
    async score(texts) {
      const results = texts.map(unscored);
      const readable = results.filter((text) => text !== null);
      await runAll(readable.flatMap((text) => windowsOf(text, manifest)));
      await runAll(readable.flatMap((text) => doubtfulSentences(text, manifest)));
      return results;
    },
    close: () => session.release(),
  };
}

/** Waits one task, so that the browser is loading the wasm while this blocks the thread. */
async function buildTokenizer(file: Uint8Array, manifest: Manifest): Promise<Tokenize> {
  await new Promise((resume) => setTimeout(resume));
  return tokenizerFrom(new TextDecoder().decode(file), manifest.max_characters);
}

function windowsOf(text: Scored, { window, stride }: Manifest): Window[] {
  const textLength = text.ids.length;
  return cutWindows(text.ids, window, stride).map((ids) => ({ ids, of: text, textLength }));
}

/** Harmless words beside an attack lower its score, so a long text may be read again, in parts. */
function doubtfulSentences(text: Scored, manifest: Manifest): Window[] {
  const { window, sentence_ends: ends, sentence_floor: floor } = manifest;
  if (text.ids.length <= window || text.score < floor) return [];
  return cutSentences(text.ids, window, ends).map((ids) => ({
    ids,
    of: text,
    // A text holds more sentences than windows, and each is a chance of a false alarm.
    textLength: (text.ids.length * window) / ids.length,
  }));
}

/** The graph takes no padding, so that a score cannot depend on its batch. */
function byLength(windows: Window[]): Map<number, Window[]> {
  const groups = new Map<number, Window[]>();
  for (const window of windows) {
    const group = groups.get(window.ids.length) ?? [];
    group.push(window);
    groups.set(window.ids.length, group);
  }
  return groups;
}

function row(tensor: Tensor | undefined, index: number): Float32Array {
  const width = tensor?.dims[1];
  if (!tensor || width === undefined) throw new Error("The model lacks an output.");
  return (tensor.data as Float32Array).slice(index * width, (index + 1) * width);
}
