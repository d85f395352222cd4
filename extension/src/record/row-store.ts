/** The one way to read and write the record's rows: in turn, migrated, and announced. */

import type { Entry } from "../domain/entry";
import { serial } from "../platform/serial";
import { database, type Row, type Shelf } from "./database";
import { isKept } from "./matching";
import { migrate } from "./migration";
import { seal, unseal } from "./vault";

export type LogEvent =
  | { event: "added" | "changed"; entry: Entry; becameUrgent?: boolean }
  | { event: "deleted"; id: string };

const listeners: ((event: LogEvent) => unknown)[] = [];
const queue = serial();
let isMigrated = false;

export function inTurn<T>(job: () => Promise<T>): Promise<T> {
  return queue(async () => {
    if (!isMigrated) await migrate();
    isMigrated = true;
    return job();
  });
}

/**
 * Listeners run after the change is stored, and are not awaited. An entry that comes back after an
 * undo is "added" under its old id. Expiry is not announced.
 */
export function onLogEvent(listener: (event: LogEvent) => unknown): void {
  listeners.push(listener);
}

export function announce(event: LogEvent): void {
  for (const listener of listeners) queueMicrotask(() => listener(event));
}

export function isListed(row: Row): boolean {
  return isKept(row) && !row.isSetAside;
}

export async function entryIn(row: Row | undefined): Promise<Entry | null> {
  return row?.sealed ? unseal<Entry>(row.sealed) : null;
}

/** The row that puts an entry in the record, be it new, changed, set aside or deleted. */
export async function rowWith(row: Row, entry: Entry): Promise<Row> {
  const shelf: Shelf = entry.saved ? "saved" : entry.message.aimed ? "aimed" : "other";
  return {
    ...row,
    isSetAside: false,
    pictureId: entry.pictureId ?? undefined,
    shelf,
    since: row.shelf === shelf ? row.since : Date.now(),
    sealed: await seal(entry),
  };
}

export async function store(row: Row, entry: Entry): Promise<void> {
  await putRows([await rowWith(row, entry)]);
  announce({ event: isListed(row) ? "changed" : "added", entry });
}

/** All of them, or none. */
export async function putRows(rows: Row[]): Promise<void> {
  if (rows.length === 0) return;
  const { store, done } = (await database()).transaction("entries", "readwrite");
  await Promise.all([done, ...rows.map(async (row) => store.put(row))]);
}
