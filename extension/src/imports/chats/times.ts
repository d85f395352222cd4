/** A message's time as an export writes it, in any locale. */

import TIMES from "../../../../core/feedveil/contract/times.json";
import { pattern } from "./formats";

export const ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof ORDERS)[number];

export interface Stamp {
  written: string;
  /** What the clock showed, in milliseconds since 1970, under each order that makes sense of it. */
  readings: Partial<Record<DateOrder, number>>;
  /** Minutes ahead of UTC, if it says. */
  offset: number | null;
  precision: "second" | "minute";
}

export const DAY = 86_400_000;
const MAX_LENGTH = 100;
const [FIRST_YEAR = 0, LAST_YEAR = 0] = TIMES.years;
const BUDDHIST_ERA = 543;
const MONTHS = new Map(
  TIMES.months.flatMap((names, index) => names.split(" ").map((name) => [name, index + 1])),
);
const DIGITS = new Map(
  [...TIMES.zeros].flatMap((zero) =>
    [..."0123456789"].map((digit) => [String.fromCharCode(zero.charCodeAt(0) + +digit), digit]),
  ),
);

export function readStamp(written: string): Stamp | null {
  if (written.length > MAX_LENGTH) return null;
  if (/^\d+(\.\d+)?$/.test(written)) return fromEpoch(written);
  const plain = written.replace(/[^ -~]/g, (c) => DIGITS.get(c) ?? (/\s/.test(c) ? " " : c));
  const zone = pattern(TIMES.offset).exec(plain);
  const text = plain.slice(0, zone?.index).toLowerCase();
  const clock = pattern(TIMES.clock).exec(text);
  const figures = text.replace(clock?.[0] ?? "", " ").match(/\d+/g) ?? [];
  const words = text.split(pattern(TIMES.between_words));
  const month = words.map((word) => MONTHS.get(word)).find(Boolean);
  const date = figures.splice(0, month && clock && figures.length === 2 ? 2 : 3);
  const [hour, minute, second] = clock?.slice(1) ?? figures;
  if (!hour || !minute || +hour > 23 || +minute > 59 || +(second ?? 0) > 59) return null;
  const time = ((onFullClock(+hour, text) * 60 + +minute) * 60 + +(second ?? 0)) * 1000;
  const readings: Stamp["readings"] = {};
  for (const order of ORDERS) {
    const day = dayOf(date, month, order);
    if (day !== null) readings[order] = day + time;
  }
  if (Object.keys(readings).length === 0) return null;
  const { sign, hours = 0, minutes = 0 } = zone?.groups ?? {};
  const ahead = +hours * 60 + +minutes;
  const offset = zone ? (sign === "-" ? -ahead : ahead) : null;
  return { written, readings, offset, precision: second ? "second" : "minute" };
}

function fromEpoch(written: string): Stamp | null {
  const at = [+written * 1000, +written, +written / 1000]
    .map(Math.floor)
    .find((each) => each >= Date.UTC(FIRST_YEAR) && each < Date.UTC(LAST_YEAR + 1));
  if (at === undefined) return null;
  return { written, readings: { dmy: at, mdy: at, ymd: at }, offset: 0, precision: "second" };
}

function onFullClock(hour: number, text: string): number {
  if (hour > 12) return hour;
  if (pattern(TIMES.night).test(text)) return hour >= 6 && hour < 12 ? hour + 12 : hour % 12;
  if (pattern(TIMES.afternoon).test(text)) return (hour % 12) + 12;
  return pattern(TIMES.morning).test(text) ? hour % 12 : hour;
}

function dayOf(figures: string[], named: number | undefined, order: DateOrder): number | null {
  const isYearFirst = figures[0]?.length === 4;
  const inFigures = isYearFirst ? "ymd" : order;
  const layout = figures.length === 2 && named ? (isYearFirst ? "yd" : "dy") : inFigures;
  if (figures.length !== layout.length) return null;
  const part = (letter: string) => Number(figures[layout.indexOf(letter)] ?? named);
  let [year, month, day] = [part("y"), part("m"), part("d")];
  if (year < 100) year += year + 2000 <= LAST_YEAR ? 2000 : 2500;
  if (year > LAST_YEAR) year -= BUDDHIST_ERA;
  const at = Date.UTC(year, month - 1, day);
  const isReal = day <= 31 && new Date(at).getUTCMonth() === month - 1;
  return isReal && year >= FIRST_YEAR && year <= LAST_YEAR ? at : null;
}

/** The orders that a file's dates allow. More than one is a question for the user. */
export function possibleOrders(stamps: (Stamp | null)[]): DateOrder[] {
  const options = ORDERS.map((order) => {
    const days = stamps.flatMap((stamp) => {
      const at = stamp?.readings[order];
      return at === undefined ? [] : [Math.floor(at / DAY)];
    });
    const steps = days.slice(1).map((day, index) => day - (days[index] ?? 0));
    const isSorted = steps.every((step) => step >= 0) || steps.every((step) => step <= 0);
    const distance = steps.reduce((sum, step) => sum + Math.abs(step), 0);
    return { order, days, isSorted, distance };
  });
  const most = Math.max(...options.map(({ days }) => days.length));
  const readable = options.filter(({ days }) => days.length === most);
  // 14/03/26 could be in 2014, but a chat covers less time when it is read rightly.
  const likely = readable.filter(
    (one) =>
      one.order !== "ymd" ||
      readable.every((other) => other === one || one.distance < other.distance),
  );
  const sorted = likely.filter(({ isSorted }) => isSorted);
  return (sorted.length > 0 ? sorted : likely)
    .filter((one, index, all) => all.findIndex((x) => `${x.days}` === `${one.days}`) === index)
    .map(({ order }) => order);
}

/**
 * Gives the minutes ahead of UTC at a clock time. When clocks go back an hour comes twice, and the
 * instant of the message before shows which is meant.
 */
export type OffsetAt = (clock: number, previous: number) => number;

export function offsetsIn(timeZone: string): OffsetAt {
  const zoneNames = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  const at = (instant: number) => {
    const [, sign, hours = 0, minutes = 0] =
      zoneNames.format(instant).match(/([+-])(\d\d):(\d\d)$/) ?? [];
    return (sign === "-" ? -1 : 1) * (+hours * 60 + +minutes);
  };
  const aroundDay = new Map<number, [number, number]>();
  return (clock, previous) => {
    const day = clock - (clock % DAY);
    const [before, after] = aroundDay.get(day) ?? [at(day - DAY), at(day + 2 * DAY)];
    aroundDay.set(day, [before, after]);
    if (before === after) return before;
    const possible = [before, after].filter((offset) => at(clock - offset * 60_000) === offset);
    return possible.find((offset) => clock - offset * 60_000 >= previous) ?? possible[0] ?? before;
  };
}
