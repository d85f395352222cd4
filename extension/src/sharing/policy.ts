/** What each sharing level lets out on its own. The preview and the queue both ask here. */

import { CATEGORIES } from "../domain/categories";
import type { Entry } from "../domain/entry";
import type { Level } from "./protocol/messages";
import { isTooLong, reportOf } from "./shared-report";
import type { Content, Item } from "./state";

/** A post that was older than this when it was first seen is history, not news. */
const OLDEST_MS = 30 * 24 * 60 * 60_000;

export type Plan = Content & { status: "queued" | "held" };

/** Strangers' quarrels, unflagged posts, old ones and imports go only if the child sends them. */
export function isNews({ message: { aimed, origin, time }, assessment, seenAt }: Entry): boolean {
  const isOld = time !== null && seenAt - Date.parse(time.at) >= OLDEST_MS;
  return Boolean(assessment?.category) && aimed && origin === "page" && !isOld;
}

export function planFor(entry: Entry, level: Level, mustWait: boolean): Plan[] {
  if (level === "chosen" || !isNews(entry)) return [];
  const report = reportOf(entry, "automatically");
  const tally: Plan = { kind: "tally", day: localDay(entry.seenAt), status: "queued" };
  const alert: Plan[] = entry.assessment?.urgent ? [alertAt(report.seen_at)] : [];
  if (level === "alerts" || isTooLong(entry)) return [tally, ...alert];
  if (mustWait || !isPlainlyNotSensitive(entry)) {
    // Not counted: the count less the posts would say how many there are of these kinds.
    return [{ kind: "report", report, status: "held" }, ...alert];
  }
  return [{ kind: "report", report, status: "queued" }, tally];
}

/** The kinds are the contract's, so no model that a server sends can let them through. */
function isPlainlyNotSensitive({ assessment, statedCategory }: Entry): boolean {
  if (!assessment || assessment.sensitive || assessment.unchecked) return false;
  return ![assessment.category, statedCategory].some((kind) => kind && CATEGORIES[kind].sensitive);
}

export function alertAt(seenAt: string): Plan {
  return { kind: "alert", seenAt, status: "queued" };
}

export function isAutomatic(item: Item): boolean {
  return item.kind !== "report" || item.report?.shared === "automatically";
}

export function isUrgent(item: Item): boolean {
  return item.kind === "alert" || (item.kind === "report" && !!item.report?.assessment?.urgent);
}

export function allows(level: Level, item: Item): boolean {
  if (!isAutomatic(item)) return true;
  return item.kind === "report" ? level === "flagged" : level !== "chosen";
}

function localDay(time: number): string {
  const offset = new Date(time).getTimezoneOffset() * 60_000;
  return new Date(time - offset).toISOString().slice(0, 10);
}
