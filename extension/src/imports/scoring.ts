/** Judges whole conversations in Workers, so that the page answers and Cancel works at once. */

import { wrap } from "comlink";
import type { Assessment, Strictness } from "../domain/assessment";
import type { Bundle } from "../engine/bundle";
import type { Scorer } from "./scoring.worker";
import type { Chat } from "./selection";

const BATCH = 400;
/** An attack can be split over eight messages, so a batch is read with this many on each side. */
const OVERLAP = 7;
/** Each holds its own copy of the model, about 150 MB. */
const MOST_WORKERS = 2;
const BATCHES_WORTH_A_WORKER = 5;

export interface Model {
  bundle: Bundle;
  strictness: Strictness;
}

export type Assess = (texts: string[], senders: string[]) => Promise<Assessment[]>;

interface Watch {
  signal: AbortSignal;
  onProgress(share: number): void;
}

export async function packagedBundle(): Promise<Bundle> {
  const fetched = async (name: string) => {
    const response = await fetch(new URL(`model/${name}`, location.href)).catch(() => null);
    if (!response?.ok) throw new Error(`The model could not be loaded (${name}). Try again.`);
    return new Uint8Array(await response.arrayBuffer());
  };
  const manifest = await fetched("manifest.json");
  const names = Object.keys(JSON.parse(new TextDecoder().decode(manifest)).files);
  const files = await Promise.all(names.map(async (name) => [name, await fetched(name)]));
  return { ...Object.fromEntries(files), "manifest.json": manifest };
}

/** Gives each message that is not her own its assessment. */
export async function assessChats(chats: Chat[], model: Model, watch: Watch): Promise<void> {
  const batches = chats.reduce((sum, chat) => sum + chat.length, 0) / BATCH;
  const wanted = Math.ceil(batches / BATCHES_WORTH_A_WORKER);
  const workers = Array.from(
    { length: Math.min(wanted, MOST_WORKERS, navigator.hardwareConcurrency) },
    () => new Worker(new URL("./scoring.worker.ts", import.meta.url), { type: "module" }),
  );
  const stopped = new Promise<never>((_, reject) => {
    watch.signal.addEventListener("abort", () => reject(watch.signal.reason));
    for (const worker of workers) {
      worker.onerror = () => reject(new Error("The model could not run in this browser."));
    }
  });
  const assessors = workers.map((worker): Assess => {
    const scorer = wrap<Scorer>(worker);
    const loaded = scorer.load(model.bundle);
    return (texts, senders) =>
      loaded.then(() => scorer.assess(texts, { strictness: model.strictness, senders }));
  });
  try {
    watch.signal.throwIfAborted();
    await Promise.race([stopped, assessInBatches(chats, assessors, watch.onProgress)]);
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

export async function assessInBatches(
  chats: Chat[],
  assessors: Assess[],
  onProgress: Watch["onProgress"],
): Promise<void> {
  const turns = turnsIn(chats);
  let [next, done] = [0, 0];
  const work = async (assess: Assess) => {
    while (next < turns.length) {
      const start = next;
      next += BATCH;
      const from = Math.max(0, start - OVERLAP);
      const read = turns.slice(from, start + BATCH + OVERLAP);
      const assessments = await assess(
        read.map(({ line }) => line.message.text),
        read.map(({ turn }) => String(turn)),
      );
      for (const [offset, { line }] of turns.slice(start, start + BATCH).entries()) {
        line.assessment = assessments[start - from + offset] ?? null;
        done++;
      }
      onProgress(done / turns.length);
    }
  };
  await Promise.all(assessors.map(work));
}

/** A turn is what one person sends before anyone else, she included, says something. */
function turnsIn(chats: Chat[]) {
  let turn = 0;
  return chats.flatMap((chat) =>
    chat.flatMap((line, index) => {
      const [now, before] = [line.message.author, chat[index - 1]?.message.author];
      const isSame =
        now.id === before?.id && now.handle === before.handle && now.name === before.name;
      if (!isSame || line.isMine) turn++;
      return line.isMine ? [] : [{ line, turn }];
    }),
  );
}
