/** Which of the queue goes into one request, and what a receipt means for it. */

import { allows, isUrgent } from "./policy";
import type { Cargo, Receipt, Report } from "./protocol/messages";
import { type Item, isPending, isShared, type Pairing, pairingOf, type Sharing } from "./state";

/** The server's limits for one request. Any one report fits. */
const MAX_ITEMS = 500;
const MAX_BYTES = 1_000_000;

export interface Parcel {
  cargo: Cargo;
  /** Each item in it, by id, with the status that it left in. */
  contents: Map<string, "sent" | "withdrawing">;
}

export function emptyParcel(): Parcel {
  return { cargo: { reports: [], alerts: [], counts: [], withdraw: [] }, contents: new Map() };
}

export function pack(sharing: Sharing, deviceId: string): Parcel {
  const items = sharing.items.filter((item) => item.deviceId === deviceId);
  const { cargo, contents } = emptyParcel();
  const pairing = pairingOf(sharing, deviceId);
  const days = new Set<string>();
  let bytes = 0;
  for (const item of items.filter(isPending).toSorted(mostPressingFirst).slice(0, MAX_ITEMS)) {
    bytes += new TextEncoder().encode(JSON.stringify(item)).length;
    if (bytes > MAX_BYTES) break;
    if (item.kind === "tally") days.add(item.day);
    else if (item.status === "withdrawing") cargo.withdraw.push(item.id);
    else if (item.kind === "alert") cargo.alerts.push({ id: item.id, seen_at: item.seenAt });
    else if (item.report && allows(pairing.level, item)) {
      cargo.reports.push({ id: item.id, ...item.report });
    }
    contents.set(item.id, item.status === "withdrawing" ? "withdrawing" : "sent");
  }
  for (const day of days) {
    const tallies = items.filter((item) => item.kind === "tally" && item.day === day);
    packDay({ cargo, contents }, day, tallies, pairing);
  }
  return { cargo, contents };
}

function mostPressingFirst(a: Item, b: Item): number {
  const rank = (item: Item) => (item.status === "withdrawing" ? 1 : isUrgent(item) ? 0 : 2);
  return rank(a) - rank(b);
}

/** A count replaces the day's last one. Where none may be sent, the whole day is withdrawn. */
function packDay({ cargo, contents }: Parcel, day: string, tallies: Item[], { level }: Pairing) {
  const count = level === "chosen" ? 0 : tallies.filter(isShared).length;
  if (count > 0) cargo.counts.push({ day, count });
  else cargo.withdraw.push(day);
  for (const tally of tallies) {
    if (tally.status === "withdrawing" || (count === 0 && isShared(tally))) {
      contents.set(tally.id, "withdrawing");
    } else if (isPending(tally)) {
      contents.set(tally.id, "sent");
    }
  }
}

/** To be stored before the request leaves: from then on the server may have these. */
export function markAsSent(sharing: Sharing, { contents }: Parcel): Sharing {
  const items = sharing.items.map((item) => {
    const status = contents.get(item.id);
    // An amendment on its way leaves the post itself delivered.
    if (status === "sent" && item.status === "delivered") return item;
    return status && status !== item.status ? { ...item, status } : item;
  });
  return { ...sharing, items };
}

export function settle(sharing: Sharing, { cargo, contents }: Parcel, receipt: Receipt): Sharing {
  const counted = receipt.paired ? cargo.counts.map(({ day }) => day) : [];
  const stored = new Set([...receipt.stored, ...counted]);
  const withdrawn = new Set([...receipt.withdrawn, ...counted]);
  const reasons = new Map(receipt.rejected.map(({ id, reason }) => [id, reason]));
  const messages = new Map(cargo.reports.map(({ id, message }) => [id, message]));
  const items = sharing.items.map((before): Item => {
    const item = contents.has(before.id) ? afterSending(before, messages.get(before.id)) : before;
    // It was not in the parcel, or the child took it back while the parcel was on its way.
    if (contents.get(item.id) !== item.status) return item;
    const name = item.kind === "tally" ? item.day : item.id;
    if (item.status === "withdrawing") {
      return withdrawn.has(name) ? { ...item, status: "withdrawn" } : item;
    }
    if (reasons.has(name)) return { ...item, status: "rejected", reason: reasons.get(name) };
    return stored.has(name) ? { ...item, status: "delivered" } : item;
  });
  return { ...sharing, items };
}

/** It stays amended only if it changed again while the parcel was on its way. */
function afterSending(item: Item, sent: Report["message"] | undefined): Item {
  if (item.kind !== "report" || !item.isAmended) return item;
  return { ...item, isAmended: sent !== undefined && sent !== item.report?.message };
}
