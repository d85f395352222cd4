/**
 * Makes the list true again after the server changed on its own: an adult deleted something, it
 * grew too old, another browser withdrew it, or a backup was put back.
 */

import { allows } from "./policy";
import type { Inventory } from "./protocol/messages";
import { type Item, isPending, type Pairing, pairingOf, type Sharing } from "./state";

const DAY_MS = 24 * 60 * 60_000;
const DELETED = "An adult deleted it, or it had been there for longer than they keep things.";
const MISSING = "It was deleted there, or lost when a backup was put back.";

export function reconcile(sharing: Sharing, deviceId: string, inventory: Inventory): Sharing {
  const pairing = pairingOf(sharing, deviceId);
  const own = sharing.items.filter((item) => item.deviceId === deviceId);
  const fates = new Map(
    (["held", "withdrawn", "deleted"] as const).flatMap((fate) =>
      inventory[fate].map((id) => [id, fate] as const),
    ),
  );
  const changes = new Map<Item, Partial<Item> | null>();
  for (const item of own) {
    if (item.kind !== "tally") changes.set(item, changeTo(item, fates.get(item.id), pairing));
  }
  const days = Map.groupBy(own, (item) => (item.kind === "tally" ? item.day : null));
  for (const [day, tallies] of days) {
    // With any on its way, the day's count is about to be replaced.
    if (day === null || tallies.some(isPending)) continue;
    const delivered = tallies.filter(({ status }) => status === "delivered");
    const counted = inventory.counts[day] ?? 0;
    for (const tally of delivered.slice(counted)) changes.set(tally, whenMissing(tally, pairing));
    const surplus = tallies.filter(({ status }) => status !== "delivered");
    for (const tally of surplus.slice(0, Math.max(0, counted - delivered.length))) {
      changes.set(tally, { status: tally.status === "gone" ? "delivered" : "withdrawing" });
    }
  }
  const items = sharing.items.map((item) => {
    const change = changes.get(item);
    return change ? ({ ...item, reason: undefined, ...change } as Item) : item;
  });
  return { ...sharing, items };
}

function changeTo(
  item: Item,
  fate: "held" | "withdrawn" | "deleted" | undefined,
  pairing: Pairing,
): Partial<Item> | null {
  switch (item.status) {
    case "withdrawn":
    case "cancelled":
      return fate === "held" ? { status: "withdrawing" } : null;
    case "gone":
      return fate === "held" ? { status: "delivered" } : null;
    case "delivered":
      if (fate === "held") return null;
      if (fate === "withdrawn") return { status: "withdrawn" };
      return fate === "deleted" ? { status: "gone", reason: DELETED } : whenMissing(item, pairing);
    default:
      return null;
  }
}

/** It goes again only if it could go for the first time now. */
function whenMissing(item: Item, { endedBy, level, audience }: Pairing): Partial<Item> {
  const isExpired = Date.now() - item.createdAt > (audience.retention_days ?? Infinity) * DAY_MS;
  const isErased = item.kind === "report" && !item.report;
  const mayGo = !endedBy && !isExpired && !isErased && allows(level, item);
  return mayGo ? { status: "sent" } : { status: "gone", reason: MISSING };
}
