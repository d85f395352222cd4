/** The extension's engine and toxic-bert on one runtime. Run by tests/benchmarks/engine.py. */

import { InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { createEngine } from "../../src/engine";
import { assess } from "../../src/engine/assess";

const bytes = async (name: string) => (await fetch(name)).bytes();

const file = (name: string) => bytes(`bundle/${name}`);
const engine = await createEngine(
  {
    "manifest.json": await file("manifest.json"),
    "tokenizer.json": await file("tokenizer.json"),
    "model.onnx": await file("model.onnx"),
  },
  file,
);
const bert = await InferenceSession.create(await bytes("toxic-bert.onnx"));

const systems = {
  feedveil: (texts: string[]) => assess(engine, texts, { strictness: "balanced" }),
  toxicBert(rows: number[][]) {
    const ids = BigInt64Array.from(rows.flat(), BigInt);
    return bert.run({ ids: new Tensor(ids, [rows.length, ids.length / rows.length]) });
  },
};

Object.assign(window, { systems });
