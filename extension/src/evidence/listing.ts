/** Each message in full, in its conversation: the view of listing.mustache. */

import { type Arrangement, isMatchedByName, isRenamed, type Row } from "./arrangement";
import type { Clock } from "./clock";
import { flaggedAs } from "./exhibit";
import { countOf, type Group, grouped, keyOf } from "./grouping";
import { amount, kindName, LIMITS, senderOf, shortened, timeName, webLink } from "./phrases";

const PICTURE = new RegExp(LIMITS.picture);

export function listingView({ conversations, incidents }: Arrangement, clock: Clock) {
  const pictures = new Map<string, number>();
  const entriesOf = (rows: Row[]) => rows.map((row) => entry(row, clock, pictures));
  const described = entriesOf(incidents);
  const listed = conversations.map((rows) => ({ ...heading(rows), entries: entriesOf(rows) }));
  const places = grouped(listed, ({ site, title }) => keyOf(site, title))
    .map((same) => {
      const entries = same.flatMap((each) => each.entries);
      return { site: same[0].site, title: same[0].title, count: countOf(entries, (e) => e.number) };
    })
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  return {
    conversations: listed,
    context: amount(countOf(conversations.flat(), (row) => !row.number)),
    places: places
      .slice(0, LIMITS.page_one.places)
      .map((place, index) => ({ ...place, messages: amount(place.count), first: index === 0 })),
    more_places: amount(places.length - LIMITS.page_one.places),
    incidents: described,
    incident_count: amount(incidents.length),
    urgent_incidents: amount(countOf(incidents, (row) => row.urgent)),
  };
}

/** A chat can be renamed, so its latest title and address are given. */
function heading(rows: Group<Row>) {
  const conversations = rows.map((row) => row.exhibit.message.conversation);
  const title = conversations.findLast((each) => each.title)?.title;
  return {
    site: shortened(rows[0].exhibit.message.site),
    title: title ? shortened(title) : null,
    address: conversations.findLast((each) => webLink(each.address))?.address ?? null,
  };
}

function entry(row: Row, clock: Clock, pictures: Map<string, number>) {
  const { exhibit } = row;
  const { message } = exhibit;
  return {
    ...senderOf(row),
    number: row.number,
    shown_as: isRenamed(row) ? shortened(message.author.name ?? "") : null,
    is_stated: message.author.stated,
    is_by_name: isMatchedByName(row),
    site: shortened(message.site),
    text: message.text,
    time: message.time && timeName(row.time ?? clock.read(message.time), message.time.precision),
    time_in_words: exhibit.timeInWords ? shortened(exhibit.timeInWords) : null,
    is_time_stated: !!message.time?.stated,
    seen: exhibit.seenAt ? timeName(clock.at(exhibit.seenAt)) : null,
    link: webLink(exhibit.link || message.id),
    is_aimed: message.aimed,
    is_imported: message.origin === "import",
    is_from_picture: message.origin === "picture",
    is_typed: message.origin === "typed",
    kind: kindName(row.category),
    flagged_as: kindName(flaggedAs(exhibit)),
    is_corrected: row.category !== flaggedAs(exhibit),
    model: exhibit.assessment?.model ?? null,
    is_urgent: row.urgent,
    is_confirmed: !!exhibit.confirmed,
    note: exhibit.note ?? "",
    account_by: exhibit.accountBy ?? null,
    picture: exhibit.picture ? picture(exhibit.picture, pictures) : null,
  };
}

/** One screenshot holds several messages, and is printed with the first. */
function picture(address: string, printed: Map<string, number>) {
  if (printed.has(address)) return { figure: printed.get(address), source: null };
  if (!PICTURE.test(address)) {
    throw new Error("A report's picture must be a PNG, JPEG or WebP data: URL.");
  }
  return { figure: printed.set(address, printed.size + 1).size, source: address };
}
