/** Scores to a verdict, exactly as the Python package does it. */

import type { Category } from "../domain/categories";
import type { Manifest, Strictness } from "./bundle";
import type { Scored } from "./scorer";

export interface Verdict {
  flagged: boolean;
  category: Category | null;
  urgent: boolean;
}

export function verdictFor(
  { score, scores }: Pick<Scored, "score" | "scores">,
  manifest: Manifest,
  strictness: Strictness,
): Verdict {
  if (score < manifest.thresholds[strictness]) {
    return { flagged: false, category: null, urgent: false };
  }
  const worstUrgent = highest(manifest.urgent, scores);
  if (worstUrgent && scores[worstUrgent] >= manifest.urgent_threshold) {
    return { flagged: true, category: worstUrgent, urgent: true };
  }
  const others = manifest.categories.filter((category) => !manifest.urgent.includes(category));
  return { flagged: true, category: highest(others, scores), urgent: false };
}

export function highest(categories: Category[], scores: Scored["scores"]): Category | null {
  return categories.toSorted((a, b) => scores[b] - scores[a])[0] ?? null;
}
