/** Running one ONNX graph on rows of ids. */

import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";

/** Wasm memory never shrinks, so one big batch would cost memory for good. */
const ROWS_PER_RUN = 32;

// More threads need cross-origin isolation and workers, which a service worker cannot start.
env.wasm.numThreads = 1;

/** Ids, and what else the graph takes for them. */
export interface Input {
  ids: number[];
  beside: number[];
}

export interface Graph {
  /** A row of scores for each input. */
  run(inputs: Input[]): Promise<number[][]>;
  close(): Promise<void>;
}

let lastCall: Promise<unknown> = Promise.resolve();

/** All sessions share one wasm stack, and a call awaits while it holds it. */
function inTurn<T>(call: () => Promise<T>): Promise<T> {
  const result = lastCall.then(call);
  lastCall = result.catch(() => {});
  return result;
}

export async function openGraph(model: Uint8Array, besideName: string): Promise<Graph> {
  // Optimising a graph adds much to every wake, and nothing to so plain a graph's speed.
  const session = await inTurn(() =>
    InferenceSession.create(model, { graphOptimizationLevel: "disabled" }),
  );

  async function runBatch(batch: Input[]): Promise<number[][]> {
    const tensorOf = <Data extends Int32Array | Float32Array>(data: Data) =>
      new Tensor(data as Float32Array, [batch.length, data.length / batch.length]);
    const feeds = {
      ids: tensorOf(new Int32Array(batch.flatMap(({ ids }) => ids))),
      [besideName]: tensorOf(new Float32Array(batch.flatMap(({ beside }) => beside))),
    };
    const { scores } = await inTurn(() => session.run(feeds, ["scores"]));
    const width = scores?.dims[1];
    if (!scores || width === undefined) throw new Error("The model lacks an output.");
    const all = [...(scores.data as Float32Array)];
    return batch.map((_, row) => all.slice(row * width, (row + 1) * width));
  }

  return {
    async run(inputs) {
      const rows = new Map<Input, number[]>();
      // The graphs take no padding, so that a score cannot depend on its batch.
      for (const group of byLength(inputs)) {
        for (let start = 0; start < group.length; start += ROWS_PER_RUN) {
          const batch = group.slice(start, start + ROWS_PER_RUN);
          const found = await runBatch(batch);
          for (const [place, input] of batch.entries()) rows.set(input, found[place] ?? []);
        }
      }
      return inputs.map((input) => rows.get(input) ?? []);
    },
    close: () => inTurn(() => session.release()),
  };
}

function byLength(inputs: Input[]): Iterable<Input[]> {
  const groups = new Map<number, Input[]>();
  for (const input of inputs) {
    const group = groups.get(input.ids.length) ?? [];
    group.push(input);
    groups.set(input.ids.length, group);
  }
  return groups.values();
}
