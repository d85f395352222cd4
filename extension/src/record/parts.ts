/** The record in parts, since a browser refuses to pass a page more than 64 MB at once. */

import type { Entry } from "../domain/entry";
import { database, type Row, type Shelf } from "./database";
import { expireEntries } from "./entries";
import { entryIn, isListed } from "./row-store";

const MOST_ROWS = 2000;
const MOST_BYTES = 8_000_000;
const LATEST_ROWS = 50;
const LISTED_SHELVES: Shelf[] = ["saved", "aimed", "other"];

/** Start with "", and go on with `next` until it is null. The order means nothing. */
export async function entriesAfter(id: string): Promise<{ entries: Entry[]; next: string | null }> {
  if (!id) await expireEntries();
  const read = await (await database()).getAll(
    "entries",
    IDBKeyRange.lowerBound(id, true),
    MOST_ROWS,
  );
  let bytes = 0;
  const rows = read.filter((row) => {
    const fits = bytes < MOST_BYTES;
    bytes += row.sealed?.data.byteLength ?? 0;
    return fits;
  });
  const isLast = rows.length === read.length && read.length < MOST_ROWS;
  return { entries: await listed(rows), next: isLast ? null : (rows.at(-1)?.id ?? null) };
}

/** The latest few of each shelf, to show while the rest of a large record is read. */
export async function latestEntries(): Promise<Entry[]> {
  const byAge = (await database()).transaction("entries").store.index("age");
  const latestOn = async (shelf: Shelf) => {
    const rows: Row[] = [];
    for await (const { value } of byAge.iterate(
      IDBKeyRange.bound([shelf, 0], [shelf, Infinity]),
      "prev",
    )) {
      if (rows.push(value) === LATEST_ROWS) break;
    }
    return rows;
  };
  return listed((await Promise.all(LISTED_SHELVES.map(latestOn))).flat());
}

async function listed(rows: Row[]): Promise<Entry[]> {
  const entries = await Promise.all(rows.filter(isListed).map(entryIn));
  return entries.filter((entry) => entry !== null);
}
