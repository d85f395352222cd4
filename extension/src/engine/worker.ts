/** Holds one engine in a dedicated Worker. */

import { expose } from "comlink";
import type { Bundle } from "./bundle";
import { createScorer, type Engine } from "./scorer";

let engine: Engine;

const api = {
  async load(bundle: Bundle) {
    engine = await createScorer(bundle);
    return engine.manifest;
  },
  score: (texts: string[]) => engine.score(texts),
};

export type WorkerApi = typeof api;

expose(api);
