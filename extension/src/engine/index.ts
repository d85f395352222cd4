import { wrap } from "comlink";
import type { Bundle } from "./bundle";
import { createScorer, type Engine } from "./scorer";
import type { WorkerApi } from "./worker";

export type { Bundle, Manifest, Strictness } from "./bundle";
export type { Engine, Scored } from "./scorer";

/** Checks a bundle and starts an engine on it. Engines are independent: close each when done. */
export function createEngine(bundle: Bundle): Promise<Engine> {
  return import.meta.env.FIREFOX ? createInWorker(bundle) : createScorer(bundle);
}

/** Firefox keeps a background page's wasm memory after each sleep, but frees a Worker's. */
async function createInWorker(bundle: Bundle): Promise<Engine> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const crash = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("The model's worker stopped."));
  });
  const remote = wrap<WorkerApi>(worker);
  try {
    return {
      manifest: await Promise.race([remote.load(bundle), crash]),
      score: (texts) => remote.score(texts),
      close: async () => worker.terminate(),
    };
  } catch (error) {
    worker.terminate();
    throw error;
  }
}
