/** Dates for a reader at a school or a police station: the month in words, the zone on every time. */

export interface Clock {
  timeZone: string;
  day(time: number): string;
  moment(time: number): string;
}

export function clockIn(timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone): Clock {
  const date = { day: "numeric", month: "short", year: "numeric", timeZone } as const;
  const time = { hour: "2-digit", minute: "2-digit", timeZoneName: "shortOffset" } as const;
  return {
    timeZone,
    day: new Intl.DateTimeFormat("en-GB", date).format,
    moment: new Intl.DateTimeFormat("en-GB", { ...date, ...time }).format,
  };
}

/** The time of posting where the site gave an exact one, rather than words such as "2h". */
export function postedTime(postedAt: string | null): number | null {
  const time = postedAt && /^\d{4}-\d\d-\d\dT/.test(postedAt) ? Date.parse(postedAt) : Number.NaN;
  return Number.isNaN(time) ? null : time;
}
