import { expose } from "comlink";
import { type Bundle, createEngine, type Engine } from "../engine";
import { type AssessOptions, assess } from "../engine/assess";

let engine: Engine;

const scorer = {
  async load(bundle: Bundle) {
    engine = await createEngine(bundle);
  },
  assess: (texts: string[], options: AssessOptions) => assess(engine, texts, options),
};

export type Scorer = typeof scorer;

expose(scorer);
