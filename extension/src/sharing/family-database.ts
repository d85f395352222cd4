/** The layout of the family's IndexedDB. tests/sharing/stored/ holds what each version wrote. */

import type { DBSchema } from "idb";
import type { SiteRule } from "../domain/sites";
import type { Bundle } from "../engine";
import { connectionTo } from "../platform/idb-connection";
import type { Sealed } from "../record/database";
import type { UpdateKey } from "./protocol/messages";

/** The server whose updates this browser takes. */
export interface Source {
  address: string;
  key: UpdateKey;
  /** It came with a pairing, and goes with it. */
  isFromPairing: boolean;
  checkedAt: number | null;
  /** Why the last check failed, or null. */
  problem: string | null;
}

/** The update in use. It is written and removed in one transaction with its bundle. */
export interface Installed {
  version: number;
  model: string;
  installedAt: number;
  etag: string | null;
  /** The update's sites.json. */
  sites: unknown;
  /** What the extension came with when it took the update: its model's manifest, and its rules. */
  replaced?: { manifest: string; rules: SiteRule[] };
}

interface Schema extends DBSchema {
  /** A sealed Pairing, by device id. */
  pairings: { key: string; value: Sealed };
  /** A sealed Item, by its id. */
  items: { key: string; value: Sealed };
  source: { key: "current"; value: Source };
  installed: { key: "current"; value: Installed };
  bundle: { key: "current"; value: Bundle };
  /** The highest version ever taken, by signing key. It outlives the source. */
  versions: { key: string; value: number };
}

const STORES = ["pairings", "items", "source", "installed", "bundle", "versions"] as const;

/** The queue's promises rest on a finished transaction being on the disk. */
export const DURABLY = { durability: "strict" } as const;

export const database = connectionTo<Schema>("feedveil-family", 1, (db) => {
  for (const name of STORES) db.createObjectStore(name);
});
