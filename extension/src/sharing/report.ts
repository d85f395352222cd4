/** The part of an entry that an adult gets. The note in the child's own record is never in it. */

import type { Entry } from "../domain/flat-entry";
import { authorOf } from "../domain/flat-entry";
import type { Report } from "./protocol/messages";

export const MAX_TEXT_LENGTH = 100_000;
export const MAX_MESSAGE_LENGTH = 2000;

export function reportOf(entry: Entry, shared: Report["shared"]): Report {
  const sender = authorOf(entry);
  const postedAt = /^\d{4}-\d\d-\d\dT/.test(entry.postedAt ?? "")
    ? Date.parse(entry.postedAt ?? "")
    : null;
  // A page's absurd name or date must not get the whole report rejected.
  const isPlausible = postedAt !== null && postedAt >= 0 && postedAt < Date.UTC(3000);
  return {
    shared,
    text: entry.text,
    sender: sender && cut(sender, 200),
    site: cut(entry.site, 100),
    link: entry.link,
    seen_at: new Date(entry.seenAt).toISOString(),
    posted_at: isPlausible ? new Date(postedAt).toISOString() : null,
    category: entry.category,
    urgent: entry.urgent,
    aimed: entry.aimed,
    score: entry.score,
    model: entry.modelVersion && cut(entry.modelVersion, 100),
  };
}

export function isTooLong(entry: Entry): boolean {
  return [...entry.text].length > MAX_TEXT_LENGTH;
}

function cut(text: string, codePoints: number): string {
  return [...text].slice(0, codePoints).join("");
}
