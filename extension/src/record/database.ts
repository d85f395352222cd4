/** The layout of the extension's own IndexedDB. tests/record/stored/ holds what each version wrote. */

import type { DBSchema } from "idb";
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

/** How long a row stays: until it is deleted, for 90 days, or for 90 days while there is room. */
export type Shelf = "saved" | "aimed" | "other";

export interface Row {
  id: string;
  /** Keyed hashes, which find a post again without showing what it said. */
  postKey: string;
  textKey: string;
  /** The user said whether it was aimed at them, so no page may overrule that. */
  aimedByUser?: boolean;
  shelf: Shelf;
  /** When it came onto its shelf, from which its 90 days run. */
  since: number;
  /** Null once deleted. The rest stays a while, so that seeing the post does not bring it back. */
  sealed: Sealed | null;
}

interface Schema extends DBSchema {
  keys: { key: "keys"; value: Keys };
  entries: {
    key: string;
    value: Row;
    indexes: { postKey: string; textKey: string; age: [Shelf, number] };
  };
  documents: { key: string; value: Sealed };
}

export const database = connectionTo<Schema>("feedveil", 1, (db) => {
  db.createObjectStore("keys");
  db.createObjectStore("documents");
  const entries = db.createObjectStore("entries", { keyPath: "id" });
  entries.createIndex("postKey", "postKey");
  entries.createIndex("textKey", "textKey");
  entries.createIndex("age", ["shelf", "since"]);
});
