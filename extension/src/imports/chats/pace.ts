const SLICE_MILLISECONDS = 25;

/** Awaited between small pieces of work. It lets the page draw, and throws once cancelled. */
export type Pause = () => Promise<void>;

export function pacer(signal?: AbortSignal): Pause {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > SLICE_MILLISECONDS) {
      await nextTask();
      since = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/** A timer would wait a second each time in a tab that is out of sight. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

const BATCH = 500;

export async function* batchesOf<Item>(items: Iterable<Item>, pause: Pause) {
  let batch: Item[] = [];
  for (const item of items) {
    if (batch.push(item) < BATCH) continue;
    yield batch;
    batch = [];
    await pause();
  }
  yield batch;
}
