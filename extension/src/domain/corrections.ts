/** "This is fine" and "Cover this". Each is about one message, and at most about its author. */

import { authorKey } from "./author";
import type { Category } from "./categories";
import type { Choice } from "./cover";
import { formerIdentity } from "./former-entries";
import { type Message, UNKNOWN_AUTHOR, UNKNOWN_CONVERSATION } from "./message";
import { placeOf, type Sighting } from "./sighting";

/** One could be a slip, or a stranger's remark that did not hurt. */
export const FINE_MARKS_FOR_BANTER = 2;
/** The only kinds that friends say to each other in fun. */
const BANTER: readonly Category[] = ["insult", "exclusion"];

export interface Correction {
  key: string;
  choice: Choice;
  message: Message;
  /** What it was flagged as, where the choice says something about its author. */
  category: Category | null;
  /** The kind that the user says it is. */
  statedCategory?: Category;
  /** The entry that it set aside or gave a kind, which undoing puts back as it was. */
  entryId: string | null;
}

export function keyOf(message: Message): string {
  return JSON.stringify([placeOf(message), message.text]);
}

/** Text that is no message has no place of its own, so it is covered all over its site. */
export function toCover({ message, role }: Sighting): Message {
  const nowhere = { author: UNKNOWN_AUTHOR, conversation: UNKNOWN_CONVERSATION, id: null };
  return role === "text" ? { ...message, ...nowhere, time: null } : message;
}

/** A shown name can be copied, so it stands for a person only within one conversation. */
function personKey({ site, author, conversation }: Message): string | null {
  const key = authorKey(author);
  const isUnique = author.id !== null || author.handle !== null;
  if (key === null || (!isUnique && conversation.id === null)) return null;
  return JSON.stringify([site, key, isUnique ? null : conversation.id]);
}

export class Corrections {
  private readonly byKey: Map<string, Correction>;
  private readonly fineMarks = new Map<string, Category[]>();

  /** Oldest first. */
  constructor(readonly all: Correction[]) {
    this.byKey = new Map(all.map((correction) => [correction.key, correction]));
    for (const { choice, message, category } of all) {
      const person = personKey(message);
      if (person === null) continue;
      // Covering something of theirs withdraws the benefit of the doubt.
      if (choice === "cover") this.fineMarks.delete(person);
      else if (category) this.fineMarks.set(person, [...this.marksOf(message), category]);
    }
  }

  about(sighting: Sighting): Correction | undefined {
    if (this.byKey.size === 0) return undefined;
    const { message } = sighting;
    const covered = this.byKey.get(keyOf(toCover(sighting)));
    return (
      this.byKey.get(keyOf(message)) ??
      (covered?.choice === "cover" ? covered : this.byKey.get(formerIdentity(message)))
    );
  }

  /** Whether the user has shown that this kind of thing, from this author, is only fun. */
  isBanter(message: Message, category: Category): boolean {
    const marks = this.marksOf(message).filter((marked) => marked === category);
    return BANTER.includes(category) && marks.length >= FINE_MARKS_FOR_BANTER;
  }

  private marksOf(message: Message): Category[] {
    return this.fineMarks.get(personKey(message) ?? "") ?? [];
  }
}
