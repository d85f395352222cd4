import type { Entry } from "../../domain/flat-entry";
import { folded } from "../../domain/fold";

export const FILTERS = {
  all: { label: "All", keeps: () => true },
  aimed: { label: "Aimed at me", keeps: (entry: Entry) => entry.aimed },
  saved: { label: "Saved", keeps: (entry: Entry) => entry.saved },
};

export type Filter = keyof typeof FILTERS;

/** The entries that hold every word of the query, in their text, author, site or note. */
export function search(entries: Entry[], filter: Filter, query: string): Entry[] {
  const words = folded(query).match(/\S+/g) ?? [];
  const kept = entries.filter(FILTERS[filter].keeps);
  if (words.length === 0) return kept;
  return kept.filter((entry) => {
    const handle = entry.handle && `@${entry.handle}`;
    const all = folded([entry.text, handle, entry.displayName, entry.site, entry.note].join("\n"));
    return words.every((word) => all.includes(word));
  });
}
