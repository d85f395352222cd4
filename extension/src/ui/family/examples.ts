/** A made-up day for the preview. It goes through the real policy, so the preview cannot drift. */

import { type Category, isGrave } from "../../domain/categories";
import { type Entry, newEntry } from "../../domain/entry";
import { type Message, UNKNOWN_AUTHOR } from "../../domain/message";

export interface Example {
  /** How it is named among the things that are not shared. */
  name: string;
  entry: Entry;
}

function example(text: string, category: Category | null, aimed = true): Entry {
  const message: Message = {
    text,
    site: "Instagram",
    author: { ...UNKNOWN_AUTHOR, handle: "their_name" },
    conversation: { id: "example", title: "Name of the chat", address: null },
    id: "https://www.instagram.com/p/example",
    time: null,
    aimed,
    origin: "page",
  };
  const answers = { category, urgent: isGrave(category), sensitive: false, unchecked: null };
  const entry = newEntry(message, { score: 1, scores: {}, model: "example", ...answers });
  return { ...entry, seenAt: new Date().setHours(16, 5, 0, 0) };
}

export const EXAMPLE_DAY: Example[] = [
  { name: "the insult", entry: example("The exact words of the insult.", "insult") },
  { name: "the threat", entry: example("The exact words of the threat.", "threat") },
  { name: "the attack on who you are", entry: example("", "identity") },
  { name: "the strangers' quarrel", entry: example("", "insult", false) },
];

export const EXAMPLE_SENT = example("The exact words of the post that you picked.", null);
