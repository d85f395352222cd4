/** The one running engine: started on demand, shared by all tabs, and replaceable. */

import { browser, type PublicPath } from "wxt/browser";
import { messageOf } from "../domain/errors";
import { type Bundle, createEngine, type Engine } from "../engine";
import { serial } from "../platform/serial";
import { showFailure } from "./badge";
import { refreshTabs } from "./tabs";

/** A broken model is tried again, but not for every post. */
const RETRY_AFTER_MS = 10_000;

const inTurn = serial();
let engine: Engine | undefined;
let failure: { error: Error; at: number } | undefined;
let updatedBundle = async (): Promise<Bundle | null> => null;

/** Names where to look for a bundle that takes the place of the packaged one. */
export function setBundleSource(source: () => Promise<Bundle | null>): void {
  updatedBundle = source;
}

/** Runs a job with the engine to itself. Rejects, with the reason, if the model cannot run. */
export function withEngine<T>(job: (engine: Engine) => Promise<T>): Promise<T> {
  return inTurn(async () => {
    if (failure && Date.now() - failure.at < RETRY_AFTER_MS) throw failure.error;
    try {
      const isStarting = !engine;
      engine ??= await start();
      const result = await job(engine);
      if (isStarting) noteWorking();
      return result;
    } catch (cause) {
      failure = { error: new Error(messageOf(cause), { cause }), at: Date.now() };
      engine?.close().catch(() => {});
      engine = undefined;
      void showFailure(true);
      throw failure.error;
    }
  });
}

export function warmEngine(): void {
  // A failure shows on the badge, and is given to whoever next asks for a verdict.
  withEngine(async () => {}).catch(() => {});
}

/**
 * Puts a checked engine in the running one's place, between two requests. Given none, the next
 * request starts one afresh.
 */
export function swapEngine(next?: Engine): Promise<void> {
  return inTurn(async () => {
    const previous = engine;
    engine = next;
    noteWorking();
    await Promise.all([previous?.close(), refreshTabs()]);
  });
}

function noteWorking(): void {
  if (failure) void refreshTabs();
  failure = undefined;
  void showFailure(false);
}

async function start(): Promise<Engine> {
  try {
    const update = await updatedBundle();
    if (update) return await createEngine(update);
  } catch (error) {
    console.warn("The updated model did not start, so the packaged one is used.", error);
  }
  return createEngine(await packagedFirstStage(), packagedFile);
}

async function packagedFirstStage(): Promise<Bundle> {
  const names = ["manifest.json", "tokenizer.json", "model.onnx"];
  const files = names.map(async (name) => [name, await packagedFile(name)]);
  return Object.fromEntries(await Promise.all(files));
}

async function packagedFile(name: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return await (await fetch(browser.runtime.getURL(`/model/${name}` as PublicPath))).bytes();
  } catch (cause) {
    throw new Error(`The model is missing (${name}).`, { cause });
  }
}
