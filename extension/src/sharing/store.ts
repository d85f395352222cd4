/** Keeps the sharing state on disk, encrypted. Each change is one transaction. */

import { pairedSign } from "../platform/paired-sign";
import { serial } from "../platform/serial";
import type { Sealed } from "../record/database";
import { seal, unseal } from "../record/vault";
import { announceChange } from "./change-signal";
import { DURABLY, database } from "./family-database";
import { upgrade } from "./format-1";
import { signFor } from "./level-wording";
import { type Item, livePairing, type Pairing, type Sharing } from "./state";

const inTurn = serial();
let cached: Sharing | undefined;

export function currentSharing(): Promise<Sharing> {
  return inTurn(load);
}

/** Resolves once the change is on the disk and the sign says so. Every request follows one. */
export function changeSharing(change: (sharing: Sharing) => Sharing): Promise<Sharing> {
  return inTurn(async () => {
    const before = await load();
    const after = change(before);
    const isChanged = await save(before, after);
    cached = after;
    await showSign(after);
    if (isChanged) await announceChange();
    return after;
  });
}

async function load(): Promise<Sharing> {
  if (cached) return cached;
  const db = await database();
  const pairings = await Promise.all((await db.getAll("pairings")).map(unseal<Pairing>));
  const items = await Promise.all((await db.getAll("items")).map(unseal<Item>));
  const stored = {
    pairings: pairings.sort((a, b) => a.pairedAt - b.pairedAt),
    items: items.sort((a, b) => a.createdAt - b.createdAt),
  };
  const upgraded = upgrade(stored);
  await save(stored, upgraded);
  cached = upgraded;
  return cached;
}

async function save(before: Sharing, after: Sharing): Promise<boolean> {
  const writes = [
    ...(await difference("pairings", before.pairings, after.pairings, (row) => row.deviceId)),
    ...(await difference("items", before.items, after.items, (row) => row.id)),
  ];
  if (writes.length === 0) return false;
  const transaction = (await database()).transaction(["pairings", "items"], "readwrite", DURABLY);
  const requests = writes.map(({ table, key, sealed }) => {
    const store = transaction.objectStore(table);
    return sealed ? store.put(sealed, key) : store.delete(key);
  });
  await Promise.all([...requests, transaction.done]);
  return true;
}

interface Write {
  table: keyof Sharing;
  key: string;
  /** Null deletes the row. */
  sealed: Sealed | null;
}

/** A row that has not changed is still the same object. */
async function difference<Row>(
  table: Write["table"],
  before: Row[],
  after: Row[],
  keyOf: (row: Row) => string,
): Promise<Write[]> {
  if (before === after) return [];
  const oldRows = new Set(before);
  const keys = new Set(after.map(keyOf));
  const changed = after.filter((row) => !oldRows.has(row));
  const gone = before.map(keyOf).filter((key) => !keys.has(key));
  return Promise.all([
    ...changed.map(async (row) => ({ table, key: keyOf(row), sealed: await seal(row) })),
    ...gone.map(async (key) => ({ table, key, sealed: null })),
  ]);
}

async function showSign(sharing: Sharing): Promise<void> {
  const pairing = livePairing(sharing);
  const sign = pairing ? signFor(pairing) : null;
  if (sign !== (await pairedSign.getValue())) await pairedSign.setValue(sign);
}
