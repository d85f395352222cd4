/** Puts messages in the record: each once, however often and wherever it is seen. */

import type { Assessment } from "../domain/assessment";
import { authorKey } from "../domain/author";
import { type Entry, type Import, newEntry, withChange } from "../domain/entry";
import { type Message, UNKNOWN_AUTHOR } from "../domain/message";
import { Candidates } from "./candidates";
import { database, type Row } from "./database";
import {
  type Fingerprints,
  findRow,
  fingerprintsOf,
  isKept,
  keysFor,
  lookupsFor,
} from "./matching";
import { announce, entryIn, inTurn, isListed, type LogEvent, putRows, rowWith } from "./row-store";
import { fingerprint, seal } from "./vault";

/** `change` is set when the user asks for it to be kept, which overrides an earlier deletion. */
export interface Addition extends Import {
  isCopy?: boolean;
}

export interface Added {
  id: string;
  isNew: boolean;
}

export function record(additions: Addition[], picture?: string): Promise<Added[]> {
  return inTurn(async () => {
    const pictureId = picture ? await fingerprint(picture) : null;
    if (pictureId) await (await database()).put("pictures", await seal(picture), pictureId);
    const batch = await Promise.all(
      additions.map(async ({ isCopy = false, ...addition }) => {
        return { ...addition, isCopy, pictureId, prints: await fingerprintsOf(addition.message) };
      }),
    );
    const lookups = batch.flatMap(({ prints, isCopy }) => lookupsFor(prints, isCopy));
    const candidates = await Candidates.load(lookups);
    const steps: Step[] = [];
    for (const arrival of batch) {
      const { message, isCopy, prints } = arrival;
      const step = await stepFor(arrival, findRow(message, isCopy, prints, candidates));
      candidates.set(step.row);
      steps.push(step);
    }
    await putRows(steps.filter(({ isChanged }) => isChanged).map(({ row }) => row));
    for (const { event } of steps) if (event) announce(event);
    return steps.map(({ row, event }) => ({ id: row.id, isNew: event?.event === "added" }));
  });
}

interface Arrival extends Addition {
  isCopy: boolean;
  pictureId: string | null;
  prints: Fingerprints;
}

interface Step {
  row: Row;
  isChanged: boolean;
  event?: LogEvent;
}

async function stepFor(arrival: Arrival, found: Row | undefined): Promise<Step> {
  const { message, assessment, isCopy, prints, change } = arrival;
  const isFuller = !found || (!isCopy && isPartial(found, prints));
  const row = indexed(found ?? emptyRow(prints), arrival, isFuller);

  // A copy of a message that was called fine is still covered, but does not bring it back.
  if (found && !change && (!isKept(found) || (found.isSetAside && isCopy))) {
    // A deletion is remembered for as long as its message is still being seen.
    const since = found.shelf === "deleted" ? Date.now() : found.since;
    return { row: { ...row, since }, isChanged: true };
  }

  const known = (await entryIn(found)) ?? {
    ...newEntry(message, assessment),
    id: row.id,
    seenAt: nextMoment(),
  };
  const entry = withChange(merged(known, arrival, row, isFuller), change ?? {});
  const isNew = !found || !isListed(found);
  if (!isNew && JSON.stringify([entry, row]) === JSON.stringify([known, found])) {
    return { row, isChanged: false };
  }
  const becameUrgent = Boolean(entry.assessment?.urgent && !known.assessment?.urgent);
  const event = { event: isNew ? "added" : "changed", entry, becameUrgent } as const;
  return { row: await rowWith(row, entry), isChanged: true, event };
}

let lastMoment = 0;

/** Now, but never the same twice, so that messages of one minute keep their order in a report. */
function nextMoment(): number {
  const now = Date.now();
  const isClockSetBack = lastMoment - now > 60_000;
  lastMoment = isClockSetBack ? now : Math.max(now, lastMoment + 1);
  return lastMoment;
}

/** The row holds only a copy of the message, its beginning, or a deletion with no traits. */
function isPartial({ awaitedSince, traits }: Row, prints: Fingerprints): boolean {
  return awaitedSince !== undefined || (traits.isCut && !prints.traits.isCut) || !traits.text;
}

function emptyRow({ traits }: Fingerprints): Row {
  const id = crypto.randomUUID();
  return { id, keys: [], traits, origins: [], shelf: "deleted", since: 0, sealed: null };
}

/** The row, as it has to be to find it again by this sighting too. */
function indexed(row: Row, { message, isCopy, prints }: Arrival, isFuller: boolean): Row {
  if (isCopy && !isFuller) return row;
  return {
    ...row,
    // The first release's key stands for any repeat as well, so it is good for one message only.
    keys: keysFor(prints, isCopy, row.traits.text ? row.keys : []),
    traits: isFuller ? prints.traits : { ...prints.traits, ...knownIn(row.traits) },
    awaitedSince: isCopy ? Date.now() : undefined,
    origins: [...new Set([...row.origins, message.origin])],
  };
}

function merged(known: Entry, arrival: Arrival, row: Row, isFuller: boolean): Entry {
  const { message, assessment, isCopy, neighbours, pictureId } = arrival;
  const [first, second] = isFuller ? [message, known.message] : [known.message, message];
  const aimed = row.aimedByUser ? known.message.aimed : known.message.aimed || message.aimed;
  const gain = gravity(assessment) - gravity(known.assessment);
  const graver = gain > 0 || (gain === 0 && isFuller) ? assessment : known.assessment;
  // Either reading can show that it has to wait for the user's approval.
  const sensitive = [assessment, known.assessment].some((one) => one?.category && one.sensitive);
  return {
    ...known,
    message: { ...(isCopy ? first : filledIn(first, second)), aimed },
    assessment: graver && { ...graver, sensitive: sensitive || graver.sensitive },
    neighbours: neighbours ?? known.neighbours,
    pictureId: known.pictureId ?? pictureId,
  };
}

/** Takes from the second account of a message only what the first lacks, or has on someone's word. */
function filledIn(first: Message, second: Message): Message {
  const bySite = [second.author, first.author].filter((one) => authorKey(one) && !one.stated);
  const byAnyone = authorKey(first.author) ? first.author : second.author;
  return {
    ...first,
    author: bySite.length ? Object.assign({ ...UNKNOWN_AUTHOR }, ...bySite.map(knownIn)) : byAnyone,
    conversation: { ...second.conversation, ...knownIn(first.conversation) },
    time: first.time && !first.time.stated ? first.time : (second.time ?? first.time),
  };
}

function knownIn<Facts extends object>(facts: Facts): Partial<Facts> {
  return Object.fromEntries(
    Object.entries(facts).filter(([, fact]) => fact != null),
  ) as Partial<Facts>;
}

/** A message can read worse beside the next one. It never reads better for the record. */
function gravity(assessment: Assessment | null): number {
  return assessment ? Number(assessment.category !== null) + Number(assessment.urgent) : -1;
}
