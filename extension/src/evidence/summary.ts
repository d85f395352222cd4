/** Who, what, how often and how serious: the view of summary.mustache and details.mustache. */

import { CATEGORIES, isGrave } from "../domain/categories";
import { type Arrangement, isMatchedByName, type Row } from "./arrangement";
import { countOf, type Group, grouped, keyOf, largestFirst } from "./grouping";
import { findEscalation } from "./patterns/escalation";
import { RULES } from "./patterns/occurrence";
import { findPileOns } from "./patterns/pile-ons";
import { recurringWords } from "./patterns/recurring-words";
import {
  amount,
  dayName,
  kindName,
  LIMITS,
  senderOf,
  shortened,
  timeName,
  WORDING,
} from "./phrases";

const PAGE_ONE = LIMITS.page_one;

export function summaryView({ counted }: Arrangement) {
  const howMany = (test: (row: Row) => unknown) => amount(countOf(counted, test));
  const aimed = counted.filter((row) => row.exhibit.message.aimed);
  const bySender = grouped(counted, senderKey);
  const senders = largestFirst(bySender).map(sender);
  const days = grouped(counted, (row) => row.time?.date ?? null)
    .map((rows) => ({ date: rows[0].time?.date ?? "", count: rows.length }))
    .sort((a, b) => (a.date < b.date ? -1 : 1));
  return {
    ...span(counted),
    aimed: amount(aimed.length),
    not_aimed: amount(counted.length - aimed.length),
    named_senders: amount(countOf(bySender, ([row]) => row.account)),
    unknown_senders: howMany((row) => !row.account),
    confirmed: howMany((row) => row.exhibit.confirmed),
    stated_times: howMany((row) => row.exhibit.message.time?.stated),
    from_pictures: howMany((row) => row.exhibit.message.origin === "picture"),
    typed: howMany((row) => row.exhibit.message.origin === "typed"),
    serious: serious(counted),
    top_senders: senders.slice(0, PAGE_ONE.senders),
    more_senders: amount(senders.length - PAGE_ONE.senders),
    senders,
    kinds: largestFirst(grouped(counted, (row) => row.category ?? "")).map(kind),
    day_rows: days.map(({ date, count }) => ({ day: dayName(date), count })),
    busiest_day: days.reduce((most, { count }) => Math.max(most, count), 0),
    patterns: patterns(aimed),
  };
}

function senderKey({ exhibit, account }: Row): string {
  return keyOf(exhibit.message.site, account?.key);
}

function span(rows: Row[]) {
  const dates = rows.flatMap((row) => row.time?.date ?? []);
  const [first, ...later] = [...new Set(dates)].sort();
  const last = later.at(-1);
  return {
    messages: amount(rows.length),
    urgent: amount(countOf(rows, (row) => row.urgent)),
    days: amount(first ? later.length + 1 : 0),
    undated: amount(rows.length - dates.length),
    first_day: first ? dayName(first) : null,
    last_day: last ? dayName(last) : null,
  };
}

function sender(rows: Group<Row>) {
  return {
    ...senderOf(rows[0]),
    ...span(rows),
    site: shortened(rows[0].exhibit.message.site),
    stated: amount(countOf(rows, (row) => row.exhibit.message.author.stated)),
    by_name: amount(countOf(rows, isMatchedByName)),
    words: rows[0].account ? words(rows) : [],
  };
}

function kind(rows: Group<Row>) {
  const { category } = rows[0];
  const name = category ? CATEGORIES[category].name : WORDING.no_category;
  return { kind: name, messages: amount(rows.length), words: words(rows) };
}

function words(rows: Row[]) {
  const recurring = recurringWords(rows.map((row) => row.text));
  return recurring.map(([word, count], index) => ({ word, count, first: index === 0 }));
}

/** Urgent ones come first, and one of each kind before a second of any. */
function serious(counted: Row[]) {
  const rows = counted.filter(
    (row) => row.urgent || isGrave(row.category) || row.category === "sexual",
  );
  if (rows.length === 0) return null;
  const firsts = new Set(
    grouped(rows, (row) => keyOf(row.category, row.urgent)).map(([row]) => row),
  );
  const rank = (row: Row) => (row.urgent ? 0 : 2) + (firsts.has(row) ? 0 : 1);
  const quoted = rows.toSorted((a, b) => rank(a) - rank(b)).slice(0, PAGE_ONE.quotes);
  const rest = rows.filter((row) => !quoted.includes(row)).map((row) => row.number);
  return {
    quotes: quoted.map(quote),
    numbers: rest.slice(0, PAGE_ONE.numbers).join(", "),
    more: amount(rest.length - PAGE_ONE.numbers),
  };
}

function quote(row: Row) {
  // Page one is seen by whoever handles the report.
  const isPrivate = row.category && CATEGORIES[row.category].sensitive;
  return {
    ...senderOf(row),
    number: row.number,
    kind: kindName(row.category),
    is_urgent: row.urgent,
    is_stated: row.exhibit.message.author.stated,
    day: row.time && dayName(row.time.date),
    text: isPrivate ? null : shortened(row.text, PAGE_ONE.quote_characters),
  };
}

function patterns(aimed: Row[]) {
  if (aimed.length < RULES.repeated_messages) return null;
  const { comparable, rise, turn } = findEscalation(aimed);
  const bySender = grouped(aimed, (row) => row.account && senderKey(row));
  const pileOns = findPileOns(aimed).map((crowd) => ({
    start: timeName(crowd[0].time),
    end: timeName((crowd.at(-1) ?? crowd[0]).time),
    crowd: new Set(crowd.map((each) => each.account)).size,
    count: crowd.length,
  }));
  return {
    repeated: amount(countOf(bySender, (rows) => rows.length >= RULES.repeated_messages)),
    least_repeated: RULES.repeated_messages,
    least_senders: RULES.pile_on_senders,
    window_minutes: RULES.pile_on_minutes,
    pile_on_count: amount(pileOns.length),
    pile_ons: pileOns,
    untimed: amount(countOf(aimed, (row) => !(row.account && row.toTheMinute))),
    comparable,
    rise,
    turn: turn && { day: dayName(turn.time.date), earlier_messages: turn.earlier },
  };
}
