/**
 * Pile-ons, escalation and recurring words, of entries given oldest first. These follow
 * core/feedveil/patterns, and the cases in tests/server/fixtures/summaries.json hold both to it.
 */

import RULES from "../../../core/feedveil/contract/patterns.json";
import type { Entry } from "../domain/flat-entry";
import { authorOf, plainName } from "../domain/flat-entry";
import { type Group, happenedAt } from "./order";

export { RULES };

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const MAX_CHARACTERS = 1000;
const MOST_RECURRING = 6;
const STOP_WORDS = new Set(RULES.stop_words.split(" "));
const NOT_SAID = /https?:\/\/[^\t-\r ]+|@\w+|['’\u00ad\u200b-\u200f\u2060\ufeff]/g;

export interface Rise {
  recent_messages: number;
  recent_days: number;
  earlier_messages: number;
  earlier_days: number;
}

/** A crowd must be certain: unknown senders are not in it, and a name counts once across sites. */
export function pileOns(entries: Entry[]): Group[] {
  const named = entries.filter(authorOf);
  const posts = named.map((entry) => ({
    time: happenedAt(entry),
    name: plainName(authorOf(entry) ?? ""),
  }));
  const inWindow = new Map<string, number>();
  const runs: { start: number; stop: number }[] = [];
  let first = 0;
  for (const [last, { time, name }] of posts.entries()) {
    inWindow.set(name, (inWindow.get(name) ?? 0) + 1);
    for (let old = posts[first]; old && time - old.time > RULES.pile_on_minutes * MINUTE; ) {
      const left = (inWindow.get(old.name) ?? 0) - 1;
      if (left) inWindow.set(old.name, left);
      else inWindow.delete(old.name);
      old = posts[++first];
    }
    if (inWindow.size < RULES.pile_on_senders) continue;
    const run = runs.at(-1);
    if (run && first < run.stop) run.stop = last + 1;
    else runs.push({ start: first, stop: last + 1 });
  }
  return runs.map(({ start, stop }) => named.slice(start, stop) as Group);
}

/** The latest days beside those before them. Empty where the posts or the days are too few. */
export function comparisons(entries: Entry[]): Rise[] {
  const times = entries.map(happenedAt);
  const ages = times.map((time) => ((times.at(-1) ?? time) - time) / DAY);
  const covered = Math.ceil(ages[0] ?? 0);
  return RULES.trend_days
    .filter((days) => ages.length >= RULES.trend_messages && covered >= 1.5 * days)
    .map((days) => {
      const earlier_days = Math.min(3 * days, covered - days);
      return {
        recent_messages: ages.filter((age) => age < days).length,
        recent_days: days,
        earlier_messages: ages.filter((age) => age >= days && age <= days + earlier_days).length,
        earlier_days,
      };
    });
}

/** Twice the rate, and two standard deviations more than a steady stream would give. */
export function isRise(rise: Rise): boolean {
  const recent = rise.recent_messages;
  const total = recent + rise.earlier_messages;
  const share = rise.recent_days / (rise.recent_days + rise.earlier_days);
  return (
    recent >= RULES.trend_messages &&
    recent * rise.earlier_days >= 2 * rise.earlier_messages * rise.recent_days &&
    recent - total * share >= 2 * Math.sqrt(total * share * (1 - share))
  );
}

/** The first urgent post, where it came late. */
export function turn(entries: Entry[]): { time: number; earlier: number } | null {
  const first = entries.find((entry) => entry.urgent);
  if (!first) return null;
  const time = happenedAt(first);
  const earlier = entries.filter((entry) => happenedAt(entry) < time).length;
  return earlier >= Math.max(RULES.calm_messages, entries.length / 2) ? { time, earlier } : null;
}

/** The words that are in the most posts, with how many. */
export function recurringWords(entries: Entry[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const word of entries.flatMap((entry) => wordsOf(entry.text))) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count >= RULES.recurring_messages)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_RECURRING);
}

function wordsOf(text: string): string[] {
  const start = [...text.slice(0, 2 * MAX_CHARACTERS)].slice(0, MAX_CHARACTERS).join("");
  const plain = start.normalize("NFKC").toLowerCase().replace(NOT_SAID, "");
  return [...new Set(plain.match(/[\p{L}\p{N}]+/gu))].filter(
    (word) => /^.{3,24}$/u.test(word) && /\p{L}/u.test(word) && !STOP_WORDS.has(word),
  );
}
