/** An engine: the first stage at once, and the second look behind it, so that neither holds up the other. */

import { wrap } from "comlink";
import { type Bundle, type Bytes, fileOf, type Manifest, SECOND_LOOK } from "./bundle";
import type { Input } from "./graph";
import type { Row } from "./score-rows";
import { createStages, type FirstLook, type Stages } from "./stages";
import type { WorkerApi } from "./worker";

export type { Bundle, Manifest } from "./bundle";

/** After the first verdicts, so that a page's first screen is not kept waiting. */
const OPEN_SECOND_LOOK_AFTER_MS = 300;
/** How long second looks may keep the thread before a new post gets its turn. */
const SLICE_MS = 8;

export interface Engine {
  readonly manifest: Manifest;
  firstLook(texts: string[]): Promise<FirstLook[]>;
  secondLook(doubts: Input[]): Promise<Row>;
  close(): Promise<void>;
}

/**
 * Checks a bundle and starts an engine on it. Engines are independent: close each when done. With
 * `fetchFile`, the bundle may leave out the second look until it is wanted.
 */
export async function createEngine(
  bundle: Bundle,
  fetchFile = async (name: string): Promise<Bytes> => fileOf(bundle, name),
): Promise<Engine> {
  const { [SECOND_LOOK]: _, ...firstStage } = bundle;
  const stages = await (import.meta.env.FIREFOX ? createInWorker : createStages)(firstStage);
  let opened: Promise<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let failure: unknown;
  let sliceEnds = 0;

  function open(): Promise<void> {
    opened ??= fetchFile(SECOND_LOOK).then(stages.openSecondLook);
    return opened;
  }

  function inQueue<T>(job: () => Promise<T>): Promise<T> {
    const result = queue.then(job);
    queue = result.catch((error) => {
      failure = error;
    });
    return result;
  }

  return {
    manifest: stages.manifest,
    async firstLook(texts) {
      // Half a model must not pass for a whole one.
      if (failure) throw failure;
      if (stages.manifest.files[SECOND_LOOK]) {
        timer ??= setTimeout(() => inQueue(open), OPEN_SECOND_LOOK_AFTER_MS);
      }
      return stages.firstLook(texts);
    },
    secondLook: (doubts) =>
      inQueue(async () => {
        if (performance.now() > sliceEnds) {
          await new Promise((resume) => setTimeout(resume));
          sliceEnds = performance.now() + SLICE_MS;
        }
        await open();
        return stages.secondLook(doubts);
      }),
    close() {
      clearTimeout(timer);
      return inQueue(stages.close);
    },
  };
}

/** Firefox keeps a background page's wasm memory after each sleep, but frees a Worker's. */
async function createInWorker(bundle: Bundle): Promise<Stages> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const crash = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("The model's worker stopped."));
  });
  const remote = wrap<WorkerApi>(worker);
  try {
    return {
      manifest: await Promise.race([remote.load(bundle), crash]),
      firstLook: (texts) => remote.firstLook(texts),
      openSecondLook: (model) => remote.openSecondLook(model),
      secondLook: (doubts) => remote.secondLook(doubts),
      close: async () => worker.terminate(),
    };
  } catch (error) {
    worker.terminate();
    throw error;
  }
}
