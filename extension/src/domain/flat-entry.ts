/** An entry as one flat value, for the readers that do not take a message and an assessment yet. */

import { kindOf, type Entry as WholeEntry } from "./entry";
import type { FormerEntry } from "./format-1";
import { linkOf } from "./message";

export { plainName } from "./author";
export { type EntryChange, KEEP_DAYS, MAX_NOTE_LENGTH } from "./entry";

export type Entry = FormerEntry;

export function authorOf(post: Pick<Entry, "handle" | "displayName">): string | null {
  return post.handle || post.displayName || null;
}

export function flat(entry: WholeEntry): Entry {
  const { id, seenAt, confirmed, saved, note, message, assessment } = entry;
  return {
    ...{ id, seenAt, confirmed, saved, note },
    text: message.text,
    site: message.site,
    aimed: message.aimed,
    handle: message.author.handle,
    displayName: message.author.name,
    link: linkOf(message),
    postedAt: message.time?.at ?? entry.timeInWords ?? null,
    category: kindOf(entry),
    urgent: assessment?.urgent ?? false,
    score: assessment?.score ?? null,
    modelVersion: assessment?.model ?? null,
  };
}
