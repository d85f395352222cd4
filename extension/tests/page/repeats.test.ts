import fc from "fast-check";
import { expect, test } from "vitest";
import { Repeats, type Row } from "../../src/page/read/repeats";

/** A virtualised chat: it builds the rows in its window afresh, and drops those outside it. */
class Chat {
  private readonly repeats = new Repeats();
  private readonly shown = new Map<number, Row>();
  /** Every id that each message was given. */
  readonly ids = new Map<number, Set<string>>();

  constructor(private readonly texts: string[]) {}

  scrollTo(first: number, size: number): void {
    for (const at of this.shown.keys()) if (at < first || at >= first + size) this.shown.delete(at);
    const places = [...this.texts.keys()].slice(first, first + size);
    const fresh = places.filter((at) => !this.shown.has(at));
    const rows = fresh.map((at) => {
      const row: Row = { key: this.texts[at] ?? "", isShown: () => this.shown.get(at) === row };
      this.shown.set(at, row);
      return row;
    });
    const beside = (at: number) => this.shown.get(at)?.slot;
    this.repeats.placeInOrder(rows, beside((fresh[0] ?? 0) - 1), beside((fresh.at(-1) ?? 0) + 1));
    for (const at of fresh) {
      const { key, slot } = this.shown.get(at) as Row;
      this.ids.set(at, (this.ids.get(at) ?? new Set()).add(`${key} ${slot?.ordinal}`));
    }
  }

  distinctIds(): number {
    return new Set([...this.ids.values()].flatMap((ids) => [...ids])).size;
  }
}

const WINDOW = 6;
const SEEDED = { seed: 11, numRuns: 300 };
const texts = fc.array(fc.constantFrom("go away", "loser", "hi"), { minLength: 8, maxLength: 60 });

test("however a chat is scrolled, each message keeps one id and each repeat has its own", () => {
  const steps = fc.array(fc.integer({ min: 1 - WINDOW, max: WINDOW - 1 }), { maxLength: 80 });
  fc.assert(
    fc.property(texts, fc.nat(), steps, (all, start, moves) => {
      const chat = new Chat(all);
      const last = all.length - WINDOW;
      let first = start % last;
      for (const move of [0, ...moves]) {
        first = Math.max(0, Math.min(last, first + move));
        chat.scrollTo(first, WINDOW);
      }
      for (const ids of chat.ids.values()) expect(ids.size).toBe(1);
      expect(chat.distinctIds()).toBe(chat.ids.size);
    }),
    SEEDED,
  );
});

test("a chat that is closed and opened again adds only what is new in it", () => {
  fc.assert(
    fc.property(texts, (all) => {
      const chat = new Chat([...all, "go away"]);
      chat.scrollTo(0, all.length);
      chat.scrollTo(0, 0);
      chat.scrollTo(0, all.length + 1);
      expect(chat.distinctIds()).toBe(all.length + 1);
    }),
    SEEDED,
  );
});

test("a list that is sorted anew has as many repeats as it shows at once", () => {
  const repeats = new Repeats();
  let shown: Row[] = [];
  const ordinalsOf = (...keys: string[]) => {
    shown = [];
    for (const key of keys) {
      const row: Row = { key, isShown: () => shown.includes(row) };
      shown.push(row);
      repeats.placeAnywhere(row);
    }
    return shown.map(({ slot }) => slot?.ordinal);
  };
  expect(ordinalsOf("loser", "hi", "loser")).toEqual([0, 0, 1]);
  expect(ordinalsOf("loser", "loser", "loser", "hi")).toEqual([0, 1, 2, 0]);
});
