/** What patterns are found in: each flagged message, reduced to who, when and what kind. */

import RULES from "../../../../core/feedveil/contract/patterns.json";
import type { Category } from "../../domain/categories";
import type { Time } from "../../domain/message";
import type { Clock, LocalTime } from "../clock";
import type { Account } from "./accounts";

export { RULES };

export interface Occurrence {
  /** Null is unknown, and two unknowns are not the same person. */
  account: Account | null;
  text: string;
  /** Null unless at least the day is known. */
  time: LocalTime | null;
  toTheMinute: boolean;
  category: Category | null;
  urgent: boolean;
}

export type Dated = Occurrence & { time: LocalTime };

export function timingOf(
  time: Time | null,
  clock: Clock,
): Pick<Occurrence, "time" | "toTheMinute"> {
  return {
    time: time && RULES.precisions_with_a_day.includes(time.precision) ? clock.read(time) : null,
    toTheMinute: !!time && RULES.precisions_with_a_minute.includes(time.precision),
  };
}

/** Those that have a time. */
export function inTimeOrder(occurrences: Occurrence[]): Dated[] {
  return occurrences
    .filter((each): each is Dated => each.time !== null)
    .sort((a, b) => a.time.instant - b.time.instant);
}
