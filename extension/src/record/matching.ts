/**
 * Finds the row that already stands for a message. A message is the same if it has the same place
 * and words. Failing that, a row can be a copy of it, or the same message from another source.
 */

import { plainName } from "../domain/author";
import { formerIdentity } from "../domain/former-entries";
import { exactTime, type Message, permalinkOf } from "../domain/message";
import { placeOf } from "../domain/sighting";
import type { Candidates } from "./candidates";
import type { Row, Traits } from "./database";
import { fingerprint } from "./vault";

/** Sites cut a long message short in a preview, or behind "See more", but not before this. */
const OPENING_LENGTH = 32;
const ELLIPSIS = /\s*(…|\.\.\.)$/;
const MINUTE = 60_000;
const CLOCK_ERROR = 5 * MINUTE;
const SAME_SITTING = 60 * MINUTE;

export interface Fingerprints {
  traits: Traits;
  /** Its place and its opening words. */
  own: string;
  /** Its opening words, which its copies share. */
  words: string;
  /** Its words and its minute, which are all that an export and a page agree on. */
  moment?: string;
  /** What the first release knew it by, if it was deleted then. */
  former: string;
}

export async function fingerprintsOf(message: Message): Promise<Fingerprints> {
  const { site, author, conversation, time, aimed } = message;
  const text = message.text.replace(/\s+/g, " ").trim();
  const opening = text.slice(0, OPENING_LENGTH);
  const at = exactTime(message);
  const hash = (value: unknown) => (value === null ? undefined : fingerprint(value));
  const hashName = (name: string | null) => hash(name && plainName(name));
  const traits = {
    text: await fingerprint(text),
    isCut: ELLIPSIS.test(text) && text.length > OPENING_LENGTH,
    aimed,
    authorId: await hash(author.id),
    handle: await hashName(author.handle),
    name: await hashName(author.name),
    conversation: await hash(conversation.id),
    title: await hashName(conversation.title),
    permalink: await hash(permalinkOf(message)),
    second: await hash(time?.precision === "second" ? at : null),
  };
  return {
    traits,
    own: await fingerprint([placeOf(message), opening]),
    words: await fingerprint([site, opening]),
    moment: await hash(at === null ? null : [Math.floor(at / MINUTE), text]),
    former: await fingerprint(formerIdentity(message)),
  };
}

/** What to index a row by, once it stands for this message as well. */
export function keysFor(prints: Fingerprints, isAwaited: boolean, before: string[] = []): string[] {
  const { own, words, moment } = prints;
  const kept = before.filter((key) => !key.startsWith(awaited("")));
  const keys = [...kept, own, words, moment, isAwaited && awaited(words)];
  return [...new Set(keys.filter((key) => typeof key === "string"))];
}

/** The keys under which `findRow` will look. */
export function lookupsFor({ own, words, moment, former }: Fingerprints, isCopy: boolean) {
  return [own, isCopy ? words : awaited(words), former, ...(moment ? [moment] : [])];
}

export function findRow(
  message: Message,
  isCopy: boolean,
  prints: Fingerprints,
  candidates: Candidates,
): Row | undefined {
  const { traits } = prints;
  const rowsAt = (key?: string) =>
    candidates.at(key).filter((row) => haveSameWords(row.traits, traits));

  const [same] = rowsAt(prints.own);
  if (same) return same;

  const postedAt = exactTime(message) ?? 0;
  const minutes = postedAt && !isCopy ? message.time?.at.slice(14, 16) : undefined;
  const related = rowsAt(isCopy ? prints.words : awaited(prints.words)).filter(
    ({ awaitedSince = Infinity, minutesShown = minutes }) =>
      postedAt <= awaitedSince + CLOCK_ERROR && (!minutes || minutes === minutesShown),
  );
  // A guess that a deleted preview meant this message needs more than equal words to go on.
  const mayGuess = (row: Row) =>
    isCopy || isKept(row) || postedAt > 0 || Date.now() - row.since < SAME_SITTING;
  const copy =
    related.find((row) => compare(row.traits, traits) === "same") ??
    related.find((row) => compare(row.traits, traits) === "maybe" && mayGuess(row)) ??
    // A preview can shorten a name. The message's own then replaces it, so nobody is blamed.
    related.find(
      (row) => isKept(row) && compare({ ...row.traits, name: undefined }, traits) === "same",
    );
  if (copy) return copy;

  const twin = rowsAt(prints.moment).find(
    (row) =>
      !row.origins.includes(message.origin) && compareAuthors(row.traits, traits) !== "other",
  );
  return twin ?? candidates.at(prints.former)[0];
}

export function isKept(row: Row): boolean {
  return row.sealed !== null && row.shelf !== "bin";
}

function awaited(words: string): string {
  return `awaited ${words}`;
}

/** Both were found by their opening words. */
function haveSameWords(a: Traits, b: Traits): boolean {
  return a.text === b.text || a.isCut || b.isCut;
}

type Likeness = "same" | "maybe" | "other";

function compare(a: Traits, b: Traits): Likeness {
  const byLink = compareBy("permalink", a, b);
  if (byLink !== "maybe") return byLink;
  if (compareBy("second", a, b) === "other") return "other";
  const byAuthor = compareAuthors(a, b);
  if (byAuthor !== "maybe") return byAuthor;
  const byConversation = compareBy("conversation", a, b);
  if (byConversation !== "maybe") return byConversation;
  // A preview names the chat, which is a person's handle on one site and their name on another.
  const names = [a.handle, a.name, a.title];
  if ([b.handle, b.name, b.title].some((name) => name && names.includes(name))) return "same";
  return a.aimed === b.aimed ? "maybe" : "other";
}

function compareAuthors(a: Traits, b: Traits): Likeness {
  const answers = (["authorId", "handle", "name"] as const).map((trait) => compareBy(trait, a, b));
  return answers.find((answer) => answer !== "maybe") ?? "maybe";
}

function compareBy(trait: keyof Traits, a: Traits, b: Traits): Likeness {
  if (!a[trait] || !b[trait]) return "maybe";
  return a[trait] === b[trait] ? "same" : "other";
}
