/** Sorting and grouping the entries of a report. */

import type { Entry } from "../domain/flat-entry";
import { authorOf } from "../domain/flat-entry";
import { postedTime } from "./clock";

export type Group = [Entry, ...Entry[]];

/** When it was posted, if the site said so and that can be true. Otherwise, when it was seen. */
export function happenedAt(entry: Entry): number {
  return Math.min(postedTime(entry.postedAt) ?? entry.seenAt, entry.seenAt);
}

export function oldestFirst(entries: Entry[]): Entry[] {
  return entries.toSorted((a, b) => happenedAt(a) - happenedAt(b));
}

export function groups(entries: Entry[], keyOf: (entry: Entry) => string): Group[] {
  const byKey = new Map<string, Group>();
  for (const entry of entries) {
    const group = byKey.get(keyOf(entry));
    if (group) group.push(entry);
    else byKey.set(keyOf(entry), [entry]);
  }
  return [...byKey.values()];
}

/** The same name on two sites is two senders. */
export function bySender(entries: Entry[]): Group[] {
  return groups(entries, (entry) => JSON.stringify([entry.site, authorOf(entry)]));
}
