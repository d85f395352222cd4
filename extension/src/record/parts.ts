/** The record in parts, since a browser refuses to pass a page more than 64 MB at once. */

import type { Entry } from "../domain/entry";
import { database } from "./database";
import { expireEntries } from "./entries";
import { entryIn, isListed } from "./rows";

const MOST_ROWS = 2000;
const MOST_BYTES = 8_000_000;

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
  const entries = await Promise.all(rows.filter(isListed).map(entryIn));
  return { entries: entries.filter((entry) => entry !== null), next: rows.at(-1)?.id ?? null };
}
