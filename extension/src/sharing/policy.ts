/** What each sharing level lets out on its own. The preview and the queue both ask here. */

import type { Entry } from "../domain/flat-entry";
import type { Level } from "./protocol/messages";
import { isTooLong, reportOf } from "./report";
import { hasSensitiveWords, isSensitiveCategory } from "./sensitive";
import type { Content, Item } from "./state";

export type Plan = Content & { status: "queued" | "held" };

/** Strangers' quarrels, and posts that the model did not flag, go only if the child sends them. */
export function isFlaggedAndAimed(entry: Entry): boolean {
  return entry.category !== null && entry.aimed;
}

export function planFor(entry: Entry, level: Level, mustWait: boolean): Plan[] {
  if (level === "chosen" || !isFlaggedAndAimed(entry)) return [];
  const report = reportOf(entry, "automatically");
  const tally: Plan = { kind: "tally", day: localDay(entry.seenAt), status: "queued" };
  const alert: Plan[] = entry.urgent ? [alertAt(report.seen_at)] : [];
  if (level === "alerts" || isTooLong(entry)) return [tally, ...alert];
  if (mustWait || isSensitiveCategory(entry.category) || hasSensitiveWords(entry.text)) {
    // Not counted: the count less the posts would say how many there are of these kinds.
    return [{ kind: "report", report, status: "held" }, ...alert];
  }
  return [{ kind: "report", report, status: "queued" }, tally];
}

export function alertAt(seenAt: string): Plan {
  return { kind: "alert", seenAt, status: "queued" };
}

export function isAutomatic(item: Item): boolean {
  return item.kind !== "report" || item.report?.shared === "automatically";
}

export function allows(level: Level, item: Item): boolean {
  if (!isAutomatic(item)) return true;
  return item.kind === "report" ? level === "flagged" : level !== "chosen";
}

function localDay(time: number): string {
  const offset = new Date(time).getTimezoneOffset() * 60_000;
  return new Date(time - offset).toISOString().slice(0, 10);
}
