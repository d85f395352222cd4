/** Whether messages have grown more frequent, or more serious. */

import type { LocalTime } from "../clock";
import { countOf } from "../grouping";
import { type Dated, inTimeOrder, type Occurrence, RULES } from "./occurrence";

const DAY = 86_400_000;

export interface Rise {
  recent_messages: number;
  recent_days: number;
  earlier_messages: number;
  earlier_days: number;
}

export interface Escalation {
  /** False where the messages or the days are too few to look for a rise. */
  comparable: boolean;
  rise: Rise | null;
  /** The first urgent message, where it came late. */
  turn: { time: LocalTime; earlier: number } | null;
}

/** A change is claimed only if it holds whenever the undated messages were sent. */
export function findEscalation(occurrences: Occurrence[]): Escalation {
  const timed = inTimeOrder(occurrences);
  const undated = occurrences.length - timed.length;
  const end = timed.at(-1)?.time.instant ?? 0;
  const ages = timed.map(({ time }) => (end - time.instant) / DAY);
  const covered = Math.ceil(ages[0] ?? 0);
  const compared = RULES.trend_days
    .filter((days) => ages.length >= RULES.trend_messages && covered >= 1.5 * days)
    .map((days) => compare(ages, days, covered));
  return {
    comparable: compared.length > 0,
    rise: compared.find((rise) => isRise(rise, undated)) ?? null,
    turn: occurrences.some((each) => each.urgent && !each.time) ? null : turn(timed, undated),
  };
}

function compare(ages: number[], days: number, covered: number): Rise {
  const earlierDays = Math.min(3 * days, covered - days);
  return {
    recent_messages: countOf(ages, (age) => age < days),
    recent_days: days,
    earlier_messages: countOf(ages, (age) => age >= days && age <= days + earlierDays),
    earlier_days: earlierDays,
  };
}

/** Twice the rate, and two standard deviations more than a steady stream would give. */
function isRise(rise: Rise, undated: number): boolean {
  const [recent, earlier] = [rise.recent_messages, rise.earlier_messages + undated];
  const total = recent + earlier;
  const share = rise.recent_days / (rise.recent_days + rise.earlier_days);
  return (
    recent >= RULES.trend_messages &&
    recent * rise.earlier_days >= 2 * earlier * rise.recent_days &&
    recent - total * share >= 2 * Math.sqrt(total * share * (1 - share))
  );
}

function turn(timed: Dated[], undated: number): Escalation["turn"] {
  const first = timed.find((each) => each.urgent)?.time;
  if (!first) return null;
  // Within one day, only minutes can say which came first.
  const isOrdered = timed.every((each) => each.toTheMinute || each.time.date !== first.date);
  const earlier = countOf(
    timed,
    ({ time }) => time.instant < first.instant && (isOrdered || time.date < first.date),
  );
  const isLate = earlier >= Math.max(RULES.calm_messages, (timed.length + undated) / 2);
  return isLate ? { time: first, earlier } : null;
}
