/** When a message was written, from the way that its site prints it. Null wherever that is unsure. */

import type { Precision, Time } from "../../domain/message";

type DateOrder = "day-first" | "month-first";

const ISO = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?.*(?:Z|[+-]\d\d:?\d\d)$/;
const SINCE_1970 = /^\d{10}(\d{3})?$/;
const CLOCK = /(\d{1,2}):(\d\d)(?::\d\d)?(?:\s*([ap])\.?\s?m\b)?/i;
const YEAR_FIRST = /\b(\d{4})[./-](\d{1,2})[./-](\d{1,2})\b/;
const YEAR_LAST = /\b(\d{1,2})[./-](\d{1,2})[./-](\d{4})\b/;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = `(${MONTHS.join("|")})[a-z]*\\.?`;
const IN_WORDS = new RegExp(`\\b(?:(\\d{1,2}) ${MONTH}|${MONTH} (\\d{1,2})),? (\\d{4})\\b`, "i");
const AGO = /^(\d+) ?([a-z]+)(?: ago)?(?: \(edited\))?$/i;

const DAY_MS = 86_400_000;
const UNITS: [RegExp, Precision, number][] = [
  [/^(s|secs?|seconds?)$/, "minute", 1000],
  [/^(m|mins?|minutes?)$/, "minute", 60_000],
  [/^(h|hrs?|hours?)$/, "hour", 3_600_000],
  [/^(d|days?)$/, "day", DAY_MS],
  [/^(w|wks?|weeks?)$/, "week", 7 * DAY_MS],
  [/^(mo|months?)$/, "month", 30 * DAY_MS],
  [/^(y|yrs?|years?)$/, "year", 365 * DAY_MS],
];

/** Whether the site will print the same next week, unlike "2h" or "10:15". */
export function isFixed(printed: string): boolean {
  return SINCE_1970.test(printed) || (/\d{4}/.test(printed) && CLOCK.test(printed));
}

/** One page's dates. It learns from "30/12/2026" how to read "01/02/2027". */
export class Dates {
  private order: DateOrder | null = null;

  constructor(private readonly locale: string) {}

  /** True if the order is news. */
  learnFrom(printed: string): boolean {
    const before = this.order;
    const [first = 0, second = 0] = numbersIn(YEAR_LAST, printed);
    if (first > 12) this.order = "day-first";
    if (second > 12) this.order = "month-first";
    return before === null && this.order !== null;
  }

  /** `seenAt` is when the page printed it. */
  timeOf(printed: string, seenAt: number): Time | null {
    const iso = ISO.exec(printed);
    if (iso) return timeAt(Date.parse(printed), iso[1] ? "second" : "minute");
    if (SINCE_1970.test(printed)) return timeAt(Number(printed.padEnd(13, "0")), "second");

    const [, count, unit = ""] = AGO.exec(printed) ?? [];
    const ago = UNITS.find(([names]) => names.test(unit.toLowerCase()));
    if (ago) return timeAt(seenAt - Number(count) * ago[2], ago[1]);

    const day = this.dayIn(printed, seenAt);
    const [, hour, minute, half] = CLOCK.exec(printed) ?? [];
    if (!day || !hour) return day && timeAt(day.getTime(), "day");
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
    return timeAt(day.setHours(hours, Number(minute)), "minute");
  }

  private dayIn(printed: string, seenAt: number): Date | null {
    const [, dayFirst, monthSecond, monthFirst, daySecond, year] = IN_WORDS.exec(printed) ?? [];
    if (year) {
      const month = MONTHS.indexOf((monthFirst ?? monthSecond ?? "").toLowerCase()) + 1;
      return dayOf(Number(year), month, Number(dayFirst ?? daySecond));
    }
    const [first, second, third] = [YEAR_FIRST, YEAR_LAST].flatMap((form) =>
      numbersIn(form, printed),
    );
    if (!first || !second || !third) return null;
    if (first > 31) return dayOf(first, second, third);

    const readings = {
      "day-first": dayOf(third, second, first),
      "month-first": dayOf(third, first, second),
    };
    const past = Object.values(readings).filter((day) => day && day.getTime() <= seenAt);
    if (past.length === 1 || first === second) return past[0] ?? null;
    if (this.order) return readings[this.order];
    // The browser's language is evidence only if it spells the date just as the page does.
    const spelt = YEAR_LAST.exec(printed)?.[0];
    return past.find((day) => day?.toLocaleDateString(this.locale) === spelt) ?? null;
  }
}

function numbersIn(form: RegExp, printed: string): number[] {
  return form.exec(printed)?.slice(1).map(Number) ?? [];
}

function dayOf(year: number, month: number, day: number): Date | null {
  const date = new Date(year, month - 1, day);
  return date.getMonth() === month - 1 ? date : null;
}

/** With this device's offset, so that the day stays the one that the user saw. */
function timeAt(moment: number, precision: Precision): Time | null {
  const ahead = -new Date(moment).getTimezoneOffset();
  const local = new Date(moment + ahead * 60_000);
  if (!(local.getUTCFullYear() > 1970 && local.getUTCFullYear() < 9999)) return null;
  const offset = new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16);
  const at = `${local.toISOString().slice(0, 19)}${ahead < 0 ? "-" : "+"}${offset}`;
  return { at, precision, stated: false };
}
