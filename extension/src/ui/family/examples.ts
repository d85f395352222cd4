/** A made-up day for the preview. It goes through the real policy, so the preview cannot drift. */

import type { Entry } from "../../domain/flat-entry";

export interface Example {
  /** How it is named among the things that are not shared. */
  name: string;
  entry: Entry;
}

const EXAMPLE: Entry = {
  id: "example",
  text: "",
  handle: "their_name",
  displayName: null,
  site: "Instagram",
  link: "https://www.instagram.com/p/example",
  postedAt: null,
  seenAt: new Date().setHours(16, 5, 0, 0),
  aimed: true,
  category: null,
  urgent: false,
  score: 0.95,
  modelVersion: null,
  confirmed: false,
  saved: false,
  note: "",
};

export const EXAMPLE_DAY: Example[] = [
  {
    name: "the insult",
    entry: { ...EXAMPLE, text: "The exact words of the insult.", category: "insult" },
  },
  {
    name: "the threat",
    entry: { ...EXAMPLE, text: "The exact words of the threat.", category: "threat", urgent: true },
  },
  { name: "the attack on who you are", entry: { ...EXAMPLE, category: "identity" } },
  { name: "the strangers' quarrel", entry: { ...EXAMPLE, category: "insult", aimed: false } },
];

export const EXAMPLE_SENT: Entry = {
  ...EXAMPLE,
  text: "The exact words of the post that you picked.",
  score: null,
};
