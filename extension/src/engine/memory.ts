/** Remembers an engine's recent scores, in memory only, so that no text is scored twice. */

import { LRUCache } from "lru-cache";
import type { Engine } from ".";
import type { FirstLook } from "./stages";

const MAX_TEXTS = 10_000;
const MAX_CHARACTERS = 2_000_000;

const wrapped = new WeakMap<Engine, Engine>();

export function remembering(engine: Engine): Engine {
  const known = wrapped.get(engine) ?? withMemory(engine);
  wrapped.set(engine, known);
  return known;
}

function withMemory(engine: Engine): Engine {
  const firstLooks = new LRUCache<string, FirstLook>({
    max: MAX_TEXTS,
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 1,
  });
  // A remembered first look holds the very same doubts, and takes this with it when it goes.
  const secondLooks = new WeakMap<FirstLook["doubts"], ReturnType<Engine["secondLook"]>>();
  return {
    ...engine,
    async firstLook(texts) {
      const looks = new Map(texts.map((text) => [text, firstLooks.get(text)]));
      const unknown = [...looks.keys()].filter((text) => !looks.get(text));
      const fresh = await engine.firstLook(unknown);
      for (const [index, text] of unknown.entries()) {
        looks.set(text, fresh[index]);
        firstLooks.set(text, fresh[index]);
      }
      return texts.map((text) => looks.get(text) as FirstLook);
    },
    secondLook(doubts) {
      const row = secondLooks.get(doubts) ?? engine.secondLook(doubts);
      secondLooks.set(doubts, row);
      return row;
    },
  };
}
