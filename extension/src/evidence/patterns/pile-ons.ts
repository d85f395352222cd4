/** Many senders in a short time. */

import { plainName } from "../../domain/author";
import type { Group } from "../grouping";
import { type Dated, inTimeOrder, type Occurrence, RULES } from "./occurrence";

const WINDOW = RULES.pile_on_minutes * 60_000;

/**
 * Oldest first. Windows that share a message are one pile-on. A crowd must be certain: unknown
 * senders are not in it, and a name counts once across sites.
 */
export function findPileOns(occurrences: Occurrence[]): Group<Dated>[] {
  const timed = inTimeOrder(occurrences.filter((each) => each.account && each.toTheMinute));
  const nameOf = (each: Dated) => plainName(each.account?.name ?? "");
  const inWindow = new Map<string, number>();
  const runs: { start: number; stop: number }[] = [];
  let first = 0;
  for (const [last, each] of timed.entries()) {
    inWindow.set(nameOf(each), (inWindow.get(nameOf(each)) ?? 0) + 1);
    for (let old = timed[first]; old && each.time.instant - old.time.instant > WINDOW; ) {
      const left = (inWindow.get(nameOf(old)) ?? 0) - 1;
      if (left) inWindow.set(nameOf(old), left);
      else inWindow.delete(nameOf(old));
      old = timed[++first];
    }
    if (inWindow.size < RULES.pile_on_senders) continue;
    const run = runs.at(-1);
    if (run && first < run.stop) run.stop = last + 1;
    else runs.push({ start: first, stop: last + 1 });
  }
  return runs.map(({ start, stop }) => timed.slice(start, stop) as Group<Dated>);
}
