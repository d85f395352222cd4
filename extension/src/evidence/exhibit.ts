/** What a report is made from. core/feedveil/evidence/ has the same files, giving the same bytes. */

import type { Assessment } from "../domain/assessment";
import { type Category, isGrave } from "../domain/categories";
import type { Message } from "../domain/message";

/** One message in a report, with what the model and people said of it. */
export interface Exhibit {
  message: Message;
  assessment?: Assessment | null;
  /** When Feedveil first saw it, in milliseconds since 1970. No pattern is drawn from this. */
  seenAt?: number | null;
  /** By default the message's id, if that is a web address. */
  link?: string | null;
  /** The category that a person chose, in place of the model's. */
  kind?: Category | null;
  confirmed?: boolean;
  note?: string;
  /** A neighbouring message: printed in its place, and never counted. */
  context?: boolean;
  /** The adult whose own account of an incident this is. The message's site is then the place. */
  accountBy?: string | null;
  /** A PNG, JPEG or WebP data: URL. */
  picture?: string | null;
  /** What the page said in place of a time, such as "2h". */
  timeInWords?: string | null;
}

export interface Preface {
  /** The person whom the messages were sent to. */
  about: string;
  preparedBy: string;
  introduction: string;
}

export const NO_PREFACE: Preface = { about: "", preparedBy: "", introduction: "" };

export function flaggedAs(exhibit: Exhibit): Category | null {
  return exhibit.assessment?.category ?? null;
}

export function categoryOf(exhibit: Exhibit): Category | null {
  return exhibit.context ? null : (exhibit.kind ?? flaggedAs(exhibit));
}

export function isUrgent(exhibit: Exhibit): boolean {
  const category = categoryOf(exhibit);
  return category === flaggedAs(exhibit) ? !!exhibit.assessment?.urgent : isGrave(category);
}

export function isCounted(exhibit: Exhibit): boolean {
  return !exhibit.context && !exhibit.accountBy;
}
