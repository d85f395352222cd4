/** Reads and changes the user's own record. Only the background uses this. */

import { type Entry, type EntryChange, withChange } from "../domain/entry";
import type { Sighting } from "../domain/sighting";
import { Candidates } from "./candidates";
import { database, type Row } from "./database";
import { findRow, fingerprintsOf } from "./matching";
import { expireRows } from "./retention";
import { announce, entryIn, inTurn, isListed, store } from "./row-store";
import { unseal } from "./vault";

export { type LogEvent, onLogEvent } from "./row-store";

export function getEntry(id: string): Promise<Entry | null> {
  return inTurn(async () => {
    const row = await (await database()).get("entries", id);
    return row && isListed(row) ? entryIn(row) : null;
  });
}

/** The row of this very message. A copy has one only until the message itself is seen. */
async function ownRow({ message, role }: Sighting): Promise<Row | undefined> {
  const prints = await fingerprintsOf(message);
  const row = findRow(message, role === "copy", prints, await Candidates.load([prints.own]));
  const isOwn = row?.keys.includes(prints.own) && (role !== "copy" || row.awaitedSince);
  return row && isOwn && isListed(row) ? row : undefined;
}

export function findEntry(sighting: Sighting): Promise<Entry | null> {
  return inTurn(async () => entryIn(await ownRow(sighting)));
}

/** For a message that turns out to be the user's own. */
export function withdrawEntry(sighting: Sighting): Promise<void> {
  return inTurn(async () => {
    const row = await ownRow(sighting);
    if (!row || row.shelf === "saved") return;
    await (await database()).delete("entries", row.id);
    announce({ event: "deleted", id: row.id });
  });
}

/** Newest first. */
export async function listEntries(): Promise<Entry[]> {
  await expireEntries();
  const rows = (await (await database()).getAll("entries")).filter(isListed);
  const entries = await Promise.all(rows.map(entryIn));
  return entries.filter((entry) => entry !== null).sort((a, b) => b.seenAt - a.seenAt);
}

export async function getPicture(id: string): Promise<string | null> {
  const sealed = await (await database()).get("pictures", id);
  return sealed ? unseal<string>(sealed) : null;
}

export function changeEntry(id: string, change: EntryChange): Promise<Entry> {
  return inTurn(async () => {
    const row = await (await database()).get("entries", id);
    const known = row && isListed(row) && (await entryIn(row));
    if (!known) throw new Error("That entry is no longer in your record.");
    const entry = withChange(known, change);
    await store({ ...row, aimedByUser: row.aimedByUser || "aimed" in change }, entry);
    return entry;
  });
}

export function deleteEntries(ids: string[]): Promise<void> {
  return inTurn(async () => {
    const { store, done } = (await database()).transaction("entries", "readwrite");
    const deleteOne = async (id: string) => {
      const row = await store.get(id);
      if (row?.sealed) await store.put({ ...row, shelf: "bin", since: Date.now() });
    };
    await Promise.all([...ids.map(deleteOne), done]);
    for (const id of ids) announce({ event: "deleted", id });
  });
}

/** Undoes a recent deletion, and gives the number of entries that came back. */
export function restoreEntries(ids: string[]): Promise<number> {
  return inTurn(async () => {
    let restored = 0;
    for (const id of ids) {
      const row = await (await database()).get("entries", id);
      const entry = row?.shelf === "bin" && (await entryIn(row));
      if (!entry) continue;
      await store(row, entry);
      restored++;
    }
    return restored;
  });
}

/** Takes the entry of a message that the user calls fine out of the record, or puts it back. */
export function setAside(id: string, isSetAside: boolean): Promise<void> {
  return inTurn(async () => {
    const db = await database();
    const row = await db.get("entries", id);
    const entry = row?.shelf !== "bin" && (await entryIn(row));
    if (!row || !entry) return;
    if (!isSetAside) return store(row, entry);
    await db.put("entries", { ...row, isSetAside });
    announce({ event: "deleted", id });
  });
}

/** Leaves no trace, so that whatever is still on the sites is recorded again when it is seen. */
export function eraseRecord(): Promise<void> {
  return inTurn(async () => {
    const db = await database();
    const ids = await db.getAllKeys("entries");
    await Promise.all([db.clear("entries"), db.clear("pictures")]);
    for (const id of ids) announce({ event: "deleted", id });
  });
}

export function expireEntries(now = Date.now()): Promise<void> {
  return inTurn(() => expireRows(now));
}
