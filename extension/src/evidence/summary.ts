/** The report's patterns. The dashboard builds the same view. */

import { CATEGORIES } from "../domain/categories";
import type { Entry } from "../domain/flat-entry";
import { authorOf } from "../domain/flat-entry";
import { type Clock, postedTime } from "./clock";
import { bySender, type Group, groups, happenedAt } from "./order";
import { comparisons, isRise, pileOns, type Rise, RULES, recurringWords, turn } from "./patterns";

export interface SummaryView {
  aimed_count: number;
  unknown_count: number | null;
  least_repeated: number;
  least_senders: number;
  window_minutes: number;
  /** Most posts first. `words` lists those that recur, ready to read. */
  repeated: { author: string | null; site: string; post_count: number; words: string | null }[];
  /** Oldest first. Not `exact` where a time is only when the post was first seen. */
  pile_ons: {
    start: string;
    end: string;
    sender_count: number;
    post_count: number;
    exact: boolean;
  }[];
  /** False where the posts or the days are too few to look for a rise. */
  comparable: boolean;
  rise: Rise | null;
  /** The first urgent post, where it came late. */
  turn: { day: string; earlier_messages: number } | null;
  /** Most posts first. */
  themes: { kind: string; post_count: number; words: string | null }[];
}

/** Of entries given oldest first. Only those aimed at the user count. */
export function summaryView(entries: Entry[], clock: Clock): SummaryView | null {
  const aimed = entries.filter((entry) => entry.aimed);
  if (aimed.length < RULES.repeated_messages) return null;
  const named = aimed.filter(authorOf);
  const compared = comparisons(aimed);
  const turned = turn(aimed);
  return {
    aimed_count: aimed.length,
    unknown_count: aimed.length - named.length || null,
    least_repeated: RULES.repeated_messages,
    least_senders: RULES.pile_on_senders,
    window_minutes: RULES.pile_on_minutes,
    repeated: largestFirst(bySender(named))
      .filter((group) => group.length >= RULES.repeated_messages)
      .map((group) => ({ author: authorOf(group[0]), site: group[0].site, ...tally(group) })),
    pile_ons: pileOns(aimed).map((group) => ({
      start: clock.moment(happenedAt(group[0])),
      end: clock.moment(happenedAt(group.at(-1) ?? group[0])),
      sender_count: bySender(group).length,
      post_count: group.length,
      exact: group.every((entry) => postedTime(entry.postedAt) !== null),
    })),
    comparable: compared.length > 0,
    rise: compared.find(isRise) ?? null,
    turn: turned && { day: clock.day(turned.time), earlier_messages: turned.earlier },
    themes: largestFirst(groups(aimed, kindOf)).map((group) => ({
      kind: kindOf(group[0]),
      ...tally(group),
    })),
  };
}

function kindOf(entry: Entry): string {
  return entry.category ? CATEGORIES[entry.category].name : "Something else";
}

function largestFirst(all: Group[]): Group[] {
  return all.toSorted((a, b) => b.length - a.length);
}

function tally(group: Group): { post_count: number; words: string | null } {
  const words = recurringWords(group).map(([word, count]) => `“${word}” (${count})`);
  return { post_count: group.length, words: words.join(", ") || null };
}
