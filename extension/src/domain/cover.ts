/** What a cover says about itself. */

import type { Cover, CoverReason } from "../platform/page-api";
import { CATEGORIES, type Category, offersHelp } from "./categories";

const WHY: Record<CoverReason, string> = {
  bullying: "It looks like bullying.",
  "muted-word": "It has a word or emoji that you muted.",
  "muted-person": "It is from someone you chose to hide.",
  "your-choice": "You chose to cover it.",
  "like-your-choice": "It is like other posts that you chose to cover.",
  "hide-all": "You are hiding all comments for a while.",
  "too-long": "It is too long for Feedveil to check.",
};

export function coverFor(
  reason: CoverReason,
  category: Category | null = null,
  urgent = false,
): Cover {
  const why = category ? CATEGORIES[category].why : WHY[reason];
  return { reason, category, urgent, offersHelp: urgent || offersHelp(category), why };
}
