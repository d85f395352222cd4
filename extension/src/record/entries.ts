/** The user's own record: each post once, encrypted. Only the background uses this. */

import { type Entry, type EntryChange, type Finding, KEEP_DAYS } from "../domain/entry";
import type { Post } from "../platform/page-api";
import { serial } from "../platform/serial";
import { database, type Row } from "./database";
import { findRow, isVague, type RowKeys } from "./matching";
import { seal, unseal } from "./vault";

/** A busy live chat must not fill the disk with strangers' quarrels. */
export const MAX_OTHER_ENTRIES = 5000;
const DAY = 24 * 60 * 60 * 1000;

export type LogEvent =
  { event: "added" | "changed"; entry: Entry } | { event: "deleted"; id: string };

const listeners: ((event: LogEvent) => unknown)[] = [];
const inTurn = serial();

/** Listeners run after the change is stored, and are not awaited. Expiry is not announced. */
export function onLogEvent(listener: (event: LogEvent) => unknown): void {
  listeners.push(listener);
}

function announce(event: LogEvent): void {
  for (const listener of listeners) queueMicrotask(() => listener(event));
}

/** Logs a post unless it is there already. `change` is set when the user asks for it. */
export function record(
  post: Post,
  site: string,
  finding: Finding,
  change?: EntryChange,
): Promise<void> {
  return inTurn(async () => {
    const { row, keys } = await findRow(post, site);
    const { echo: _, maybeMine: __, ...facts } = post;
    if (row?.sealed) {
      const known = await unseal<Entry>(row.sealed);
      const isFuller = !isVague(post) && row.postKey !== keys.postKey;
      const aimed = known.aimed || (post.aimed && !row.aimedByUser);
      if (!isFuller && aimed === known.aimed && !change) return;
      const entry = { ...known, ...(isFuller && facts), aimed, ...change };
      await store({ ...row, ...(isFuller && keys) }, entry, "changed");
    } else if (!row || change) {
      const id = crypto.randomUUID();
      const fresh = { id, site, seenAt: Date.now(), confirmed: false, saved: false, note: "" };
      if (row) await (await database()).delete("entries", row.id);
      await store(keys, { ...facts, ...finding, ...fresh, ...change }, "added");
    }
  });
}

async function store(
  row: RowKeys & Partial<Row>,
  entry: Entry,
  event: "added" | "changed",
): Promise<void> {
  const shelf = entry.saved ? "saved" : entry.aimed ? "aimed" : "other";
  const since = (row.shelf === shelf && row.since) || Date.now();
  const sealed = await seal(entry);
  await (await database()).put("entries", { ...row, id: entry.id, shelf, since, sealed });
  announce({ event, entry });
}

export function getEntry(id: string): Promise<Entry | null> {
  return inTurn(async () => {
    const row = await (await database()).get("entries", id);
    return row?.sealed ? unseal<Entry>(row.sealed) : null;
  });
}

/** Newest first. */
export async function listEntries(): Promise<Entry[]> {
  await expireEntries();
  const rows = await (await database()).getAll("entries");
  const entries = await Promise.all(
    rows.flatMap(({ sealed }) => (sealed ? unseal<Entry>(sealed) : [])),
  );
  return entries.sort((a, b) => b.seenAt - a.seenAt);
}

export function changeEntry(id: string, change: EntryChange): Promise<Entry> {
  return inTurn(async () => {
    const row = await (await database()).get("entries", id);
    if (!row?.sealed) throw new Error("That entry is no longer in your record.");
    const entry = { ...(await unseal<Entry>(row.sealed)), ...change };
    await store({ ...row, aimedByUser: row.aimedByUser || "aimed" in change }, entry, "changed");
    return entry;
  });
}

export function deleteEntries(ids: string[]): Promise<void> {
  return inTurn(() => blank(ids));
}

/** Takes back the entry for a post that the user calls fine, unless they saved it. */
export function retract(post: Post, site: string): Promise<void> {
  return inTurn(async () => {
    const { row, keys } = await findRow(post, site);
    if (row?.sealed && row.shelf !== "saved" && row.postKey === keys.postKey) await blank([row.id]);
  });
}

async function blank(ids: string[]): Promise<void> {
  const { store, done } = (await database()).transaction("entries", "readwrite");
  const blankOne = async (id: string) => {
    const row = await store.get(id);
    if (row) await store.put({ ...row, shelf: "other", since: Date.now(), sealed: null });
  };
  await Promise.all([...ids.map(blankOne), done]);
  for (const id of ids) announce({ event: "deleted", id });
}

export async function deleteAllEntries(): Promise<void> {
  await deleteEntries(await (await database()).getAllKeys("entries"));
}

export function expireEntries(now = Date.now()): Promise<void> {
  return inTurn(async () => {
    const { store, done } = (await database()).transaction("entries", "readwrite");
    const shelvedBefore = (shelf: Row["shelf"], time: number) =>
      store.index("age").getAllKeys(IDBKeyRange.bound([shelf, 0], [shelf, time]));
    const cutoff = now - KEEP_DAYS * DAY;
    const expired = new Set([
      ...(await shelvedBefore("aimed", cutoff)),
      ...(await shelvedBefore("other", cutoff)),
      ...(await shelvedBefore("other", Infinity)).slice(0, -MAX_OTHER_ENTRIES),
    ]);
    await Promise.all([...[...expired].map((id) => store.delete(id)), done]);
  });
}
