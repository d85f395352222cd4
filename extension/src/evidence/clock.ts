/** Times as they read in one zone. */

import type { Time } from "../domain/message";

const MINUTE = 60_000;

export interface LocalTime {
  /** Milliseconds since 1970. */
  instant: number;
  /** Such as "2026-03-14". */
  date: string;
  /** Such as "10:02:00". */
  timeOfDay: string;
  /** Such as "+01:00". */
  offset: string;
}

export interface Clock {
  timeZone: string;
  at(instant: number): LocalTime;
  /** A bare date is the same date in every zone. */
  read(time: Time): LocalTime;
}

export function hasClock({ precision }: Time): boolean {
  return precision === "second" || precision === "minute" || precision === "hour";
}

export function clockIn(timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone): Clock {
  const zoneNames = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  const at = (instant: number) => localTime(instant, zoneNames.format(instant));
  const read = (time: Time) =>
    hasClock(time) ? at(Date.parse(time.at)) : localTime(Date.parse(time.at), time.at);
  return { timeZone, at, read };
}

function localTime(instant: number, endingInOffset: string): LocalTime {
  const [offset = "+00:00", sign = "+", hours = 0, minutes = 0] =
    endingInOffset.match(/([+-])(\d\d):(\d\d)$/) ?? [];
  const ahead = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
  const written = new Date(instant + ahead).toISOString();
  return { instant, date: written.slice(0, 10), timeOfDay: written.slice(11, 19), offset };
}
