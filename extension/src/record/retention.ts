/** How long each row stays. A saved one stays for good. */

import { KEEP_DAYS } from "../domain/entry";
import { database, type Shelf } from "./database";

/** A busy live chat must not fill the disk with strangers' quarrels. */
export const MAX_OTHER_ENTRIES = 5000;
/** For so long a deletion can be undone. Then its words and its picture are erased. */
export const BIN_MINUTES = 10;
const MINUTE = 60_000;

export async function expireRows(now: number): Promise<void> {
  const transaction = (await database()).transaction(["entries", "pictures"], "readwrite");
  const entries = transaction.objectStore("entries");
  const pictures = transaction.objectStore("pictures");
  const before = (shelf: Shelf, time: number) => IDBKeyRange.bound([shelf, 0], [shelf, time]);
  const idsOf = (shelf: Shelf, time: number) =>
    entries.index("age").getAllKeys(before(shelf, time));

  const expire = async () => {
    for (const row of await entries
      .index("age")
      .getAll(before("bin", now - BIN_MINUTES * MINUTE))) {
      void entries.put({ ...row, shelf: "deleted", sealed: null, pictureId: undefined });
    }
    const cutoff = now - KEEP_DAYS * 24 * 60 * MINUTE;
    const expired = new Set([
      ...(await idsOf("aimed", cutoff)),
      ...(await idsOf("other", cutoff)),
      ...(await idsOf("deleted", cutoff)),
      ...(await idsOf("other", Infinity)).slice(0, -MAX_OTHER_ENTRIES),
    ]);
    await Promise.all([...expired].map((id) => entries.delete(id)));
    for (const id of await pictures.getAllKeys()) {
      if ((await entries.index("pictureId").count(id)) === 0) await pictures.delete(id);
    }
  };
  await Promise.all([expire(), transaction.done]);
}
