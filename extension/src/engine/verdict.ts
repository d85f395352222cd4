/** Scores to an assessment, exactly as the Python package does it. */

import type { Assessment, Strictness } from "../domain/assessment";
import { CATEGORIES } from "../domain/categories";
import type { Manifest } from "./bundle";
import { categoryScoresOf, gravityOf, marksOf, type Row, scoreOf } from "./score-rows";

const BELOW_GRAVE = 0.9;

export function assessmentOf(
  row: Row,
  unchecked: Assessment["unchecked"],
  manifest: Manifest,
  strictness: Strictness,
): Assessment {
  const { categories, sensitive_threshold: sensitiveFrom } = manifest;
  // Other languages share words with English, such as the German "die".
  const level = unchecked === "language" ? "relaxed" : strictness;
  const flagged = scoreOf(row) >= manifest.thresholds[level];
  const gravity = gravityOf(row, manifest);
  // A text that probably threatens is a threat, however surely it also insults.
  const ceiling = flagged && gravity >= scoreOf(row) / 2 ? BELOW_GRAVE * gravity : 1;
  const byKind = categoryScoresOf(row, manifest).map((score, place) =>
    manifest.urgent.some((kind) => kind === categories[place]) ? score : Math.min(score, ceiling),
  );
  const scores = Object.fromEntries(categories.map((kind, place) => [kind, byKind[place] ?? 0]));
  const category = flagged ? (categories[byKind.indexOf(Math.max(...byKind))] ?? null) : null;
  const hasPrivateKind = categories.some(
    (kind) =>
      CATEGORIES[kind].sensitive && (kind === category || (scores[kind] ?? 0) >= sensitiveFrom),
  );
  return {
    score: scoreOf(row),
    scores,
    category,
    urgent: flagged && gravity >= manifest.urgent_threshold,
    sensitive:
      hasPrivateKind || marksOf(row, manifest).privacy >= sensitiveFrom || unchecked !== null,
    unchecked,
    model: manifest.version,
  };
}
