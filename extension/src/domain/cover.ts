/** What happens to a post on the page, and what its cover says. */

import type { Assessment } from "./assessment";
import { CATEGORIES, type Category, offersHelp } from "./categories";

const WHY = {
  bullying: "It looks like bullying.",
  "muted-word": "It has a word or emoji that you muted.",
  "muted-person": "It is from someone you chose to hide.",
  "your-choice": "You chose to cover it.",
  "hide-all": "You are hiding all comments for a while.",
  "too-long": "It is too long for Feedveil to check all of it.",
};

export type CoverReason = keyof typeof WHY;

export interface Cover {
  reason: CoverReason;
  /** Set only when the reason is "bullying". A grave kind goes before any other that it shows. */
  category: Category | null;
  urgent: boolean;
  /** Always true of a threat, blackmail, urging of self-harm or sexual harassment. */
  offersHelp: boolean;
  /** One plain sentence for the Why button. It never quotes the post. */
  why: string;
}

/** What the user said about one message: "This is fine" or "Cover this". */
export type Choice = "fine" | "cover";

export interface Decision {
  cover: Cover | null;
  /** Their standing choice about this message, which the page offers to undo. */
  choice: Choice | null;
  unchecked: Assessment["unchecked"];
}

export function coverFor(
  reason: CoverReason,
  category: Category | null = null,
  urgent = false,
): Cover {
  const why = category ? CATEGORIES[category].why : WHY[reason];
  return { reason, category, urgent, offersHelp: offersHelp(category), why };
}

export const LEFT_ALONE: Decision = { cover: null, choice: null, unchecked: null };
