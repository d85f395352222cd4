/** Gets the model's word on what a page sends, and remembers it so that nothing is scored twice. */

import { LRUCache } from "lru-cache";
import type { Assessment, Strictness } from "../domain/assessment";
import { authorKey } from "../domain/author";
import type { Sighting } from "../domain/sighting";
import type { Engine } from "../engine";
import { assessEach } from "../engine/assess";
import { withEngine } from "./model";

export interface Pending {
  assessment: Promise<Assessment>;
  /** The same, once it is known. */
  known?: Assessment;
}

/** In memory only, for one engine: the assessments of each run, by its texts. */
const memories = new WeakMap<Engine, LRUCache<string, Pending[]>>();

function memoryOf(engine: Engine): LRUCache<string, Pending[]> {
  const memory =
    memories.get(engine) ??
    new LRUCache({ max: 10_000, maxSize: 4_000_000, sizeCalculation: (_, key) => key.length });
  memories.set(engine, memory);
  return memory;
}

/** One for each sighting. It resolves once the first stage has settled all that it can. */
export async function assessSightings(
  sightings: Sighting[],
  strictness: Strictness,
): Promise<Pending[]> {
  const runs = runsIn(sightings).map((texts) => ({
    texts,
    key: JSON.stringify([strictness, texts]),
  }));
  return withEngine(async (engine) => {
    const memory = memoryOf(engine);
    const byKey = new Map(runs.map(({ key }) => [key, memory.get(key)]));
    const unknown = [...new Map(runs.map(({ key, texts }) => [key, texts]))].filter(
      ([key]) => !byKey.get(key),
    );
    const texts = unknown.flatMap(([, texts]) => texts);
    const senders = unknown.flatMap(([, texts], run) => texts.map(() => String(run)));
    const fresh = texts.length ? assessEach(engine, texts, { strictness, senders }) : [];
    let next = 0;
    for (const [key, { length }] of unknown) {
      const run = fresh
        .slice(next, next + length)
        .map((one) => track(one, () => memory.delete(key)));
      next += length;
      byKey.set(key, run);
      memory.set(key, run);
    }
    // Within the engine's turn, so that a model which cannot run is noticed.
    if (fresh.length > 0) await Promise.race(fresh);
    return runs.flatMap(({ key }) => byKey.get(key) ?? []);
  });
}

function track(assessment: Promise<Assessment>, onFailure: () => void): Pending {
  const pending: Pending = { assessment };
  assessment.then((known) => Object.assign(pending, { known }), onFailure);
  return pending;
}

/**
 * Splits the texts wherever a message does not follow one by the same author. Unsigned messages
 * are taken as one person's only where they are aimed at the user, as in a direct chat.
 */
function runsIn(sightings: Sighting[]): string[][] {
  const runs: string[][] = [];
  let previous: string | null = null;
  for (const { message, role, follows } of sightings) {
    const author = authorKey(message.author) ?? (message.aimed ? "unsigned" : null);
    const sender = role === "message" ? author : null;
    if (follows && sender !== null && sender === previous) runs.at(-1)?.push(message.text);
    else runs.push([message.text]);
    previous = sender;
  }
  return runs;
}
