/** An entry's time on the page: when it was sent or, if that is unknown, when it was first seen. */

import type { Entry } from "../../domain/entry";
import { clockIn } from "../../evidence/clock";
import { timeName } from "../../evidence/phrases";
import { dayAndTime } from "../words";

const clock = clockIn();

function instantShown({ message, seenAt }: Entry): number {
  return message.time ? Date.parse(message.time.at) : seenAt;
}

/** Such as "2026-03-14". */
export function dateShown({ message, seenAt }: Entry): string {
  return (message.time ? clock.read(message.time) : clock.at(seenAt)).date;
}

export function timeShown({ message: { time }, seenAt }: Entry): string {
  if (!time) return `first seen ${dayAndTime(seenAt)}`;
  const isExact = time.precision === "second" || time.precision === "minute";
  const when = isExact
    ? dayAndTime(Date.parse(time.at))
    : timeName(clock.read(time), time.precision);
  return `sent ${when}${time.stated ? " (your word)" : ""}`;
}

export function newestFirst(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, instant: instantShown(entry) }))
    .sort((a, b) => b.instant - a.instant || b.entry.seenAt - a.entry.seenAt)
    .map(({ entry }) => entry);
}
