/** One message in the user's own record, and what they may change about it. */

import type { Assessment } from "./assessment";
import type { Category } from "./categories";
import { type Message, type Time, UNKNOWN_AUTHOR } from "./message";

export const KEEP_DAYS = 90;
export const MAX_NOTE_LENGTH = 5000;

/** Messages around it that the user chose to print with it, oldest first. They are not counted. */
export interface Neighbours {
  before: Message[];
  after: Message[];
}

export interface Entry {
  /** A random UUID. */
  id: string;
  message: Message;
  /** Null where the model could not run. Its category is null where the user added a miss. */
  assessment: Assessment | null;
  /** When it was first seen or imported, in milliseconds since 1970. */
  seenAt: number;
  /** The kind that the user says it is. Read `kindOf`, which falls back on the model's. */
  statedCategory: Category | null;
  /** A person said that it is bullying. Until then a flag is only automatic. */
  confirmed: boolean;
  /** Saved entries never expire. One with a note is always saved. */
  saved: boolean;
  note: string;
  neighbours: Neighbours;
  /** The screenshot that it was read from. Several entries can share one. */
  pictureId: string | null;
  /** The page's own words for its time, such as "2h", which the first release kept unread. */
  timeInWords?: string;
}

export interface EntryChange
  extends Partial<Pick<Entry, "statedCategory" | "confirmed" | "saved" | "note">> {
  aimed?: boolean;
  /** The user's word for a sender or a time that the source did not give. Null takes it back. */
  sender?: string | null;
  time?: Omit<Time, "stated"> | null;
}

/** A message that the user chose to keep from an export or a picture. */
export interface Import extends Pick<Entry, "message" | "assessment"> {
  neighbours?: Neighbours;
  change?: EntryChange;
}

export function newEntry(message: Message, assessment: Assessment | null): Entry {
  return {
    id: crypto.randomUUID(),
    message,
    assessment,
    seenAt: Date.now(),
    statedCategory: null,
    confirmed: false,
    saved: false,
    note: "",
    neighbours: { before: [], after: [] },
    pictureId: null,
  };
}

export function kindOf({ statedCategory, assessment }: Entry): Category | null {
  return statedCategory ?? assessment?.category ?? null;
}

export function canStateSender({ message: { author } }: Entry): boolean {
  return author.stated || !(author.id || author.handle || author.name);
}

export function canStateTime({ message: { time } }: Entry): boolean {
  return time === null || time.stated;
}

/** The user's word never replaces the site's. */
export function withChange(entry: Entry, change: EntryChange): Entry {
  const { aimed = entry.message.aimed, sender, time, ...own } = change;
  const message = { ...entry.message, aimed };
  if (sender !== undefined && canStateSender(entry)) {
    const name = sender?.trim() || null;
    message.author = { ...UNKNOWN_AUTHOR, name, stated: name !== null };
  }
  if (time !== undefined && canStateTime(entry)) message.time = time && { ...time, stated: true };
  const changed = { ...entry, ...own, message };
  return { ...changed, saved: changed.saved || changed.note !== "" };
}
