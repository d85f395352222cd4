/** The extension's engine and toxic-bert on one runtime. Run by tests/benchmarks/engine.py. */

import { InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { createScorer } from "../../src/engine/scorer";

const bytes = async (name: string) => (await fetch(name)).bytes();

const engine = await createScorer({
  manifest: await bytes("bundle/manifest.json"),
  tokenizer: await bytes("bundle/tokenizer.json"),
  model: await bytes("bundle/model.onnx"),
});
const bert = await InferenceSession.create(await bytes("toxic-bert.onnx"));

const systems = {
  feedveil: (texts: string[]) => engine.score(texts),
  toxicBert(rows: number[][]) {
    const ids = BigInt64Array.from(rows.flat(), BigInt);
    return bert.run({ ids: new Tensor(ids, [rows.length, ids.length / rows.length]) });
  },
};

Object.assign(window, { systems });
