/** Which entries the page lists. */

import type { Category } from "../../domain/categories";
import { type Entry, kindOf } from "../../domain/entry";
import { folded } from "../../domain/fold";
import { isUrgent } from "../../evidence/exhibit";
import { dateShown } from "./time-shown";

export interface Filters {
  query: string;
  /** "none" is an entry that has no kind, and "" is any. */
  kind: Category | "none" | "";
  /** Dates such as "2026-03-14", or "". Both days are included. */
  from: string;
  to: string;
  urgent: boolean;
  aimed: boolean;
  saved: boolean;
  ticked: boolean;
}

export const NO_FILTERS: Filters = {
  query: "",
  kind: "",
  from: "",
  to: "",
  urgent: false,
  aimed: false,
  saved: false,
  ticked: false,
};

export function isUrgentEntry({ message, assessment, statedCategory }: Entry): boolean {
  return isUrgent({ message, assessment, kind: statedCategory });
}

/** A search wants every word of its query, in the text, sender, chat, site or note. */
export function matcher(filters: Filters, ticks: ReadonlySet<string>): (entry: Entry) => boolean {
  const { kind, from, to } = filters;
  const words = folded(filters.query).match(/\S+/g) ?? [];
  return (entry) =>
    (!filters.urgent || isUrgentEntry(entry)) &&
    (!filters.aimed || entry.message.aimed) &&
    (!filters.saved || entry.saved) &&
    (!filters.ticked || ticks.has(entry.id)) &&
    (!kind || (kindOf(entry) ?? "none") === kind) &&
    (!from || dateOf(entry) >= from) &&
    (!to || dateOf(entry) <= to) &&
    words.every((word) => searchedText(entry).includes(word));
}

const dateOf = remembered(dateShown);

const searchedText = remembered(({ message: { text, author, conversation, site }, note }) => {
  const handle = author.handle && `@${author.handle}`;
  return folded([text, handle, author.name, conversation.title, site, note].join("\n"));
});

function remembered(workOut: (entry: Entry) => string): (entry: Entry) => string {
  const known = new WeakMap<Entry, string>();
  return (entry) => {
    const value = known.get(entry) ?? workOut(entry);
    known.set(entry, value);
    return value;
  };
}
