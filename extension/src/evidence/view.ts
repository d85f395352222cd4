/** Turns log entries into what the report's template shows. The dashboard builds the same view. */

import { CATEGORIES } from "../domain/categories";
import type { Entry } from "../domain/flat-entry";
import { authorOf } from "../domain/flat-entry";
import { type Clock, postedTime } from "./clock";
import { bySender, groups, happenedAt, oldestFirst } from "./order";
import { type SummaryView, summaryView } from "./summary";

/** Days and times are text, ready to read, in `time_zone`. Every key is given. */
export interface ReportView extends Span {
  prepared_at: string;
  prepared_by: string | null;
  time_zone: string;
  introduction: string | null;
  urgent_count: number;
  confirmed_count: number;
  /** Most posts first. Unknown authors make one row for each site. */
  senders: (Span & { author: string | null; site: string })[];
  /** Only days with posts, oldest first. */
  days: { day: string; post_count: number }[];
  busiest_day_count: number;
  /** Null where too few of the posts were aimed at them. */
  patterns: SummaryView | null;
  /** Oldest first. */
  posts: ReportPost[];
}

interface Span {
  post_count: number;
  day_count: number;
  first_day: string;
  last_day: string;
}

interface ReportPost {
  number: number;
  text: string;
  /** The handle, or the display name where there is none. */
  author: string | null;
  /** Only where it adds to `author`. */
  display_name: string | null;
  site: string;
  /** Only ever an http or https address: it becomes an href. */
  link: string | null;
  posted_at: string | null;
  seen_at: string;
  /** In plain words; null for a post that a person added. */
  category: string | null;
  model_version: string | null;
  urgent: boolean;
  aimed: boolean;
  confirmed: boolean;
  note: string | null;
}

export interface Preface {
  preparedBy: string;
  introduction: string;
}

export function reportView(chosen: Entry[], preface: Preface, clock: Clock): ReportView {
  const entries = oldestFirst(chosen);
  const dayOf = (entry: Entry) => clock.day(happenedAt(entry));
  const span = (group: Entry[]): Span => {
    const days = [...new Set(group.map(dayOf))];
    const [first_day = "", last_day = ""] = [days[0], days.at(-1)];
    return { post_count: group.length, day_count: days.length, first_day, last_day };
  };
  const days = groups(entries, dayOf).map((group) => ({
    day: dayOf(group[0]),
    post_count: group.length,
  }));
  return {
    ...span(entries),
    prepared_at: clock.moment(Date.now()),
    prepared_by: preface.preparedBy.trim() || null,
    time_zone: clock.timeZone,
    introduction: preface.introduction.trim() || null,
    urgent_count: entries.filter((entry) => entry.urgent).length,
    confirmed_count: entries.filter((entry) => entry.confirmed).length,
    senders: bySender(entries)
      .map((group) => ({ author: authorOf(group[0]), site: group[0].site, ...span(group) }))
      .sort((a, b) => b.post_count - a.post_count),
    days,
    busiest_day_count: Math.max(1, ...days.map((day) => day.post_count)),
    patterns: summaryView(entries, clock),
    posts: entries.map((entry, index) => reportPost(entry, index + 1, clock)),
  };
}

function reportPost(entry: Entry, number: number, clock: Clock): ReportPost {
  const author = authorOf(entry);
  const posted = postedTime(entry.postedAt);
  const inSitesWords = entry.postedAt && `“${entry.postedAt}”, as the site put it when first seen`;
  return {
    number,
    text: entry.text,
    author,
    display_name: entry.displayName === author ? null : entry.displayName,
    site: entry.site,
    link: entry.link,
    posted_at: posted === null ? inSitesWords : clock.moment(posted),
    seen_at: clock.moment(entry.seenAt),
    category: entry.category && CATEGORIES[entry.category].name,
    model_version: entry.modelVersion,
    urgent: entry.urgent,
    aimed: entry.aimed,
    confirmed: entry.confirmed,
    note: entry.note || null,
  };
}
