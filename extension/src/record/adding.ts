/** Puts messages in the record: each once, however often and wherever it is seen. */

import type { Assessment } from "../domain/assessment";
import { authorKey } from "../domain/author";
import { type Entry, type Import, newEntry, withChange } from "../domain/entry";
import { type Message, UNKNOWN_AUTHOR } from "../domain/message";
import { database, type Row } from "./database";
import { findRow, fingerprintsOf, isKept, keysFor } from "./matching";
import { entryIn, inTurn, isListed, store } from "./rows";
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
    const results: Added[] = [];
    for (const addition of additions) results.push(await add(addition, pictureId));
    return results;
  });
}

async function add(addition: Addition, pictureId: string | null): Promise<Added> {
  const { message, assessment, change, neighbours, isCopy = false } = addition;
  const prints = await fingerprintsOf(message);
  const found = await findRow(message, isCopy, prints);
  const fresh = newEntry(message, assessment);
  const isFuller =
    !found ||
    (!isCopy && found.awaitedSince !== undefined) ||
    (found.traits.isCut && !prints.traits.isCut && !isCopy) ||
    // A deletion by the first release, which kept no traits.
    (!isCopy && found.traits.text === "");
  const isAwaited = isCopy && isFuller;
  const base: Row = found ?? { ...EMPTY_ROW, id: fresh.id, traits: prints.traits };
  const row: Row = {
    ...base,
    ...(!isCopy && { traits: { ...prints.traits, ...knownIn(base.traits) } }),
    ...(isFuller && { traits: prints.traits, awaitedSince: isAwaited ? Date.now() : undefined }),
    ...((isFuller || !isCopy) && {
      keys: keysFor(prints, isAwaited, base.traits.text ? base.keys : []),
      origins: [...new Set([...base.origins, message.origin])],
    }),
  };

  // A copy of a message that was called fine is still covered, but does not bring it back.
  if (found && !change && (!isKept(found) || (found.isSetAside && isCopy))) {
    const since = found.shelf === "deleted" ? Date.now() : found.since;
    await (await database()).put("entries", { ...row, since });
    return { id: row.id, isNew: false };
  }

  const known = (await entryIn(found)) ?? { ...fresh, id: row.id };
  const isBetter = gravity(assessment) > gravity(known.assessment) - Number(isFuller);
  const merged: Entry = {
    ...known,
    message: {
      ...(isFuller
        ? filledIn(message, known.message)
        : filledIn(known.message, isCopy ? known.message : message)),
      aimed: known.message.aimed || (message.aimed && !row.aimedByUser),
    },
    assessment: isBetter ? assessment : known.assessment,
    neighbours: neighbours ?? known.neighbours,
    pictureId: known.pictureId ?? pictureId,
  };
  const entry = withChange(merged, change ?? {});
  const isNew = !found || !isListed(found);
  if (isNew || JSON.stringify([entry, row]) !== JSON.stringify([known, found])) {
    await store(row, entry);
  }
  return { id: row.id, isNew };
}

const EMPTY_ROW = {
  keys: [],
  origins: [],
  shelf: "deleted",
  since: 0,
  sealed: null,
} satisfies Partial<Row>;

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
