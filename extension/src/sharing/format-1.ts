/** Brings the pairings and the list that the first release stored up to date. */

import { unflatten } from "./flat-report";
import { alertAt } from "./policy";
import type { FlatReport } from "./protocol/wire";
import type { Item, Pairing, Sharing } from "./state";

const NEWS =
  "A post that you share now also shows the name of the chat that it was in. They can also see when you withdraw something or change what you share, but never what you withdrew.";

/** Whatever is up to date stays the same object, so that it is not written again. */
export function upgrade({ pairings, items }: Sharing): Sharing {
  return { pairings: pairings.map(upgradePairing), items: items.flatMap(upgradeItem) };
}

function upgradePairing(pairing: Pairing): Pairing {
  if (pairing.revision !== undefined) return pairing;
  const news = pairing.endedBy ? pairing.news : [pairing.news, NEWS].filter(Boolean).join(" ");
  return { ...pairing, news, revision: null, acknowledged: 0, isContactDue: false };
}

function upgradeItem(item: Item): Item[] {
  if (item.kind !== "report" || !item.report || "message" in item.report) return [item];
  const flat: FlatReport = item.report;
  const whole = { ...item, report: unflatten(flat) };
  // That release let blackmail go by itself. What has not left yet can still wait.
  const isAutomatic = item.status === "queued" && flat.shared === "automatically";
  if (!isAutomatic || flat.category !== "blackmail") return [whole];
  const { deviceId, entryId, createdAt } = item;
  const alert = { ...alertAt(flat.seen_at), id: crypto.randomUUID(), deviceId, entryId, createdAt };
  return [{ ...whole, status: "held" }, ...(flat.urgent ? [alert] : [])];
}
