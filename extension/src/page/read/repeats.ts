/**
 * Tells a repeat from a second sighting where the site gives its messages no id. Equal messages
 * are numbered, and the order of the chat is remembered, so that a row which scrolls away and is
 * built again gets the number that it had.
 */

/** One message that the page has shown. */
export interface Slot {
  key: string;
  /** Its number among those with the same key. */
  ordinal: number;
  /** Shared by the messages that were seen in an unbroken line with it. */
  stretch: object;
  before?: Slot;
  after?: Slot;
  holder?: Row;
}

export interface Row {
  /** Equal for rows that show the same message, or a repeat of it. */
  key: string;
  slot?: Slot;
  /** False once it has left the page, or shows something else. */
  isShown(): boolean;
}

type Side = "before" | "after";

const OPPOSITE = { before: "after", after: "before" } as const;
/** Hours of a busy live chat. Past it, counting starts again, which can only merge repeats. */
const MAX_SLOTS = 50_000;
/** How many of the latest equal messages a line of rows is tried against. */
const MAX_CANDIDATES = 16;

export class Repeats {
  private readonly slots = new Map<string, Slot[]>();
  private count = 0;

  /** Numbers rows that follow each other in a chat. Those beside them may have slots already. */
  placeInOrder(rows: Row[], before?: Slot, after?: Slot): void {
    if (before) this.extend(before, rows, "after");
    else if (after) this.extend(after, rows.toReversed(), "before");
    else {
      const [index, slot] = this.bestMatch(rows) ?? [0, undefined];
      const first = rows[index];
      if (!first) return;
      const anchor = take(slot ?? this.create(first.key, {}), first);
      this.extend(anchor, rows.slice(index + 1), "after");
      this.extend(anchor, rows.slice(0, index).reverse(), "before");
    }
    const last = rows.at(-1)?.slot;
    if (last && after) link(last, after, "after");
  }

  /** For lists that a site may sort anew, where only the number of equal rows says anything. */
  placeAnywhere(row: Row): void {
    take(this.slots.get(row.key)?.find(isFree) ?? this.create(row.key, {}), row);
  }

  private extend(start: Slot, rows: Row[], side: Side): void {
    let last = start;
    for (const row of rows) {
      const slot = this.nextTo(last, row.key, side) ?? this.create(row.key, last.stretch);
      link(last, take(slot, row), side);
      last = slot;
    }
  }

  private nextTo(last: Slot, key: string, side: Side): Slot | undefined {
    const expected = last[side];
    if (expected?.key === key && isFree(expected)) return expected;
    // The row that was here has been deleted or edited, and the next may be an old one.
    if (expected) return this.candidates(key)[0];
    // Past the end of what was seen, a row is new, unless another stretch begins with it.
    return this.candidates(key).find(
      (slot) => !slot[OPPOSITE[side]] && slot.stretch !== last.stretch,
    );
  }

  /** The row and slot at which these rows agree best with what was seen before, if anywhere. */
  private bestMatch(rows: Row[]): [number, Slot] | undefined {
    let best: [number, Slot] | undefined;
    let bestScore = 0;
    for (const [index, row] of rows.entries()) {
      for (const slot of this.candidates(row.key)) {
        const score =
          agreement(rows, index, slot, "before") + agreement(rows, index, slot, "after");
        if (score + 1 <= bestScore) continue;
        best = [index, slot];
        bestScore = score + 1;
      }
      if (bestScore === rows.length) break;
    }
    return best;
  }

  private candidates(key: string): Slot[] {
    return this.slots.get(key)?.slice(-MAX_CANDIDATES).filter(isFree).reverse() ?? [];
  }

  private create(key: string, stretch: object): Slot {
    if (++this.count % MAX_SLOTS === 0) this.slots.clear();
    const equal = this.slots.get(key) ?? [];
    const slot = { key, ordinal: equal.length, stretch };
    equal.push(slot);
    this.slots.set(key, equal);
    return slot;
  }
}

function agreement(rows: Row[], index: number, start: Slot, side: Side): number {
  const step = side === "after" ? 1 : -1;
  let score = 0;
  for (let at = index + step, slot = start[side]; slot && rows[at]; at += step, slot = slot[side]) {
    if (slot.key !== rows[at]?.key || !isFree(slot)) return score - 1;
    score++;
  }
  return score;
}

function isFree(slot: Slot): boolean {
  return !slot.holder?.isShown();
}

function take(slot: Slot, row: Row): Slot {
  slot.holder = row;
  row.slot = slot;
  return slot;
}

function link(slot: Slot, next: Slot, side: Side): void {
  slot[side] = next;
  next[OPPOSITE[side]] = slot;
}
