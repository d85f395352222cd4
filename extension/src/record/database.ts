/** The layout of the extension's own IndexedDB. tests/record/stored/ holds what each version wrote. */

import type { DBSchema } from "idb";
import type { Origin } from "../domain/message";
import { connectionTo } from "../platform/idb-connection";

/** JSON under AES-GCM. */
export interface Sealed {
  iv: Uint8Array<ArrayBuffer>;
  data: ArrayBuffer;
}

export interface Keys {
  seal: CryptoKey;
  fingerprint: CryptoKey;
}

/** Where a row lies decides how long it stays: see retention.ts. */
export type Shelf = "saved" | "aimed" | "other" | "bin" | "deleted";

/** What tells a message from others with the same words. Every string is a keyed hash. */
export interface Traits {
  text: string;
  /** The page showed only its beginning. */
  isCut: boolean;
  aimed: boolean;
  authorId?: string;
  handle?: string;
  name?: string;
  conversation?: string;
  title?: string;
  permalink?: string;
  second?: string;
}

export interface Row {
  id: string;
  /** Keyed hashes, which find a message again without showing what it said. */
  keys: string[];
  traits: Traits;
  /** Only a copy of the message was seen, so this waits for the message itself. */
  awaitedSince?: number;
  /** In a migrated row, the minutes on the clock that the page showed, which tell repeats apart. */
  minutesShown?: string;
  /** The sources that have shown it. */
  origins: Origin[];
  /** The user said whether it was aimed at them, so no page may overrule that. */
  aimedByUser?: boolean;
  /** The user said that it is fine. It is out of the record until they undo that. */
  isSetAside?: boolean;
  pictureId?: string;
  shelf: Shelf;
  /** When it came onto its shelf. */
  since: number;
  /** Null once deleted. The rest stays a while, so that seeing it does not bring it back. */
  sealed: Sealed | null;
}

/** A row of version 1, until `migrate` has rewritten it. */
export interface FormerRow extends Pick<Row, "id" | "aimedByUser" | "shelf" | "since" | "sealed"> {
  postKey: string;
}

interface Schema extends DBSchema {
  keys: { key: "keys"; value: Keys };
  entries: {
    key: string;
    value: Row;
    indexes: { keys: string; age: [Shelf, number]; pictureId: string; postKey: string };
  };
  pictures: { key: string; value: Sealed };
  documents: { key: string; value: Sealed };
}

export const database = connectionTo<Schema>("feedveil", 2, (db, before, _, transaction) => {
  if (before < 1) {
    db.createObjectStore("keys");
    db.createObjectStore("documents");
    const entries = db.createObjectStore("entries", { keyPath: "id" });
    entries.createIndex("postKey", "postKey");
    entries.createIndex("age", ["shelf", "since"]);
  }
  db.createObjectStore("pictures");
  const entries = transaction.objectStore("entries");
  if (before === 1) entries.deleteIndex("textKey");
  entries.createIndex("keys", "keys", { multiEntry: true });
  entries.createIndex("pictureId", "pictureId");
});
