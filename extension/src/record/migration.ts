/**
 * Rewrites the rows of version 1. The database's own upgrade cannot wait for decryption, so this
 * follows it, a row at a time, and carries on after an interruption.
 */

import { entryFrom, type FormerEntry } from "../domain/former-entries";
import { database, type FormerRow, type Row } from "./database";
import { fingerprintsOf, keysFor } from "./matching";
import { seal, unseal } from "./vault";

const ROWS_AT_ONCE = 200;

export async function migrate(): Promise<void> {
  const db = await database();
  for (;;) {
    const former: unknown[] = await db.getAllFromIndex("entries", "postKey", null, ROWS_AT_ONCE);
    if (former.length === 0) return;
    const rows = await Promise.all((former as FormerRow[]).map(rowFrom));
    const { store, done } = db.transaction("entries", "readwrite");
    await Promise.all([...rows.map((row) => store.put(row)), done]);
  }
}

async function rowFrom({ id, postKey, aimedByUser, shelf, since, sealed }: FormerRow) {
  const row = { id, aimedByUser, since, origins: ["page"] } satisfies Partial<Row>;
  if (!sealed) {
    const traits = { text: "", isCut: false, aimed: false };
    return { ...row, keys: [postKey], traits, shelf: "deleted", sealed } satisfies Row;
  }
  const entry = entryFrom(await unseal<FormerEntry>(sealed));
  const prints = await fingerprintsOf(entry.message);
  return {
    ...row,
    keys: keysFor(prints, true),
    traits: prints.traits,
    // It has no conversation or id, so its next sighting has to be recognised as a copy's is.
    awaitedSince: entry.seenAt,
    minutesShown: entry.timeInWords?.match(/\d:(\d\d)\b/)?.[1],
    shelf: entry.saved ? "saved" : shelf,
    sealed: await seal(entry),
  } satisfies Row;
}
