/** Simulated users correct Feedveil. Run by tests/benchmarks/learning.py, which explains them. */

import { readFileSync } from "node:fs";
import { env } from "onnxruntime-web/wasm";
import { learnTaste, type Taste, wouldChoose } from "../src/background/learning/taste";
import type { Choice } from "../src/domain/decide";
import { createScorer, type Scored } from "../src/engine/scorer";
import { verdictFor } from "../src/engine/verdict";

interface Trial {
  choice: Choice;
  texts: string[];
}

const read = (path: string | URL) => new Uint8Array(readFileSync(path));
env.wasm.wasmBinary = read(
  new URL("../node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm", import.meta.url),
);

const job: { bundle: string; trials: Trial[]; posts: string[] } = JSON.parse(
  readFileSync(process.argv.at(-1) ?? "", "utf8"),
);
const engine = await createScorer({
  manifest: read(`${job.bundle}/manifest.json`),
  tokenizer: read(`${job.bundle}/tokenizer.json`),
  model: read(`${job.bundle}/model.onnx`),
});

/** Every trial scores the same reference posts. */
const seen = new Map<string, Scored | null>();
async function score(texts: string[]): Promise<(Scored | null)[]> {
  const fresh = texts.filter((text) => !seen.has(text));
  const scores = await engine.score(fresh);
  for (const [index, text] of fresh.entries()) seen.set(text, scores[index] ?? null);
  return texts.map((text) => seen.get(text) ?? null);
}

function isCovered(scored: Scored | null, taste: Taste): boolean {
  if (!scored) return true;
  const { flagged } = verdictFor(scored, engine.manifest, "balanced");
  return (flagged && !wouldChoose(taste, "fine", scored)) || wouldChoose(taste, "cover", scored);
}

const posts = await score(job.posts);
const results: boolean[][] = [];
for (const { choice, texts } of job.trials) {
  const lessons = texts.map((text) => ({ text, choice }));
  const taste = await learnTaste(lessons, { ...engine, score });
  results.push(posts.map((scored) => isCovered(scored, taste)));
}
console.log(JSON.stringify(results));
