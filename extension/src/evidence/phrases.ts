/** Dates, counts and names as the templates take them. */

import LIMITS from "../../../core/feedveil/contract/report/limits.json";
import WORDING from "../../../core/feedveil/contract/wording.json";
import { plainName, shownName } from "../domain/author";
import { CATEGORIES, type Category } from "../domain/categories";
import type { Precision } from "../domain/message";
import type { Row } from "./arrangement";
import type { LocalTime } from "./clock";
import { filled, firstCharacters } from "./grouping";

export { LIMITS, WORDING };

const LINK = new RegExp(LIMITS.link);
const NUMBERS = new Intl.NumberFormat("en");

/** Null for zero, so that a template can leave the sentence out. */
export function amount(number: number): { n: string; many: boolean } | null {
  return number > 0 ? { n: NUMBERS.format(number), many: number > 1 } : null;
}

export function dayName(date: string): string {
  return filled(WORDING.times.day, partsOf(date));
}

export function timeName(local: LocalTime, precision: Precision = "second"): string {
  const [hour, minute] = local.timeOfDay.split(":");
  const zone = filled(WORDING.zone, { offset: local.offset.replace("+00:00", "") });
  return filled(WORDING.times[precision], { ...partsOf(local.date), hour, minute, zone });
}

function partsOf(date: string) {
  const [year, month = 1, day] = date.split("-").map(Number);
  return { year, month: WORDING.months[month - 1], day };
}

export function shortened(text: string, longest = LIMITS.name_characters): string {
  return firstCharacters(text, longest) === text ? text : `${firstCharacters(text, longest - 1)}…`;
}

/** It becomes an href, so no other scheme passes. */
export function webLink(address: string | null | undefined): string | null {
  return address && LINK.test(address) ? address : null;
}

export function kindName(category: Category | null): string | null {
  return category && CATEGORIES[category].one;
}

export function senderOf({ account, exhibit }: Row) {
  const { author } = exhibit.message;
  const { name, shown, handle } = account ?? {
    name: shownName(author),
    shown: shownName(author),
    handle: author.handle,
  };
  const addsToName = shown && handle && plainName(handle) !== plainName(shown);
  return { sender: name && shortened(name), handle: addsToName ? shortened(handle) : null };
}
