/** How items enter the queue, and how they are stopped. Plain functions from state to state. */

import type { Entry } from "../domain/entry";
import { alertAt, isAutomatic, isNews, type Plan, planFor } from "./policy";
import { isTooLong, MAX_TEXT_LENGTH, reportOf } from "./shared-report";
import {
  type Item,
  isShared,
  isUndelivered,
  livePairing,
  type Pairing,
  type Sharing,
} from "./state";

export function newItem(plan: Plan, deviceId: string, entryId: string): Item {
  return { ...plan, id: crypto.randomUUID(), deviceId, entryId, createdAt: Date.now() };
}

/** The entries that the level lets something out about. Each is decided once, so none twice. */
export function undecided(sharing: Sharing, entries: Entry[]): Entry[] {
  const pairing = livePairing(sharing);
  if (!pairing || pairing.level === "chosen") return [];
  const decided = new Set(sharing.items.map((item) => item.entryId));
  return entries.filter(
    (entry) => isNews(entry) && entry.seenAt > pairing.levelSince && !decided.has(entry.id),
  );
}

export function shareAutomatically(
  sharing: Sharing,
  entries: Entry[],
  mustWait: (entry: Entry) => boolean,
): Sharing {
  const pairing = livePairing(sharing);
  if (!pairing) return sharing;
  const added = undecided(sharing, entries).flatMap((entry) =>
    planFor(entry, pairing.level, mustWait(entry)).map((plan) =>
      newItem(plan, pairing.deviceId, entry.id),
    ),
  );
  return { ...sharing, items: [...sharing.items, ...added] };
}

/** For posts that were dealt with as ordinary, and read as urgent once the next message came. */
export function alertLate(sharing: Sharing, entries: Entry[]): Sharing {
  const pairing = livePairing(sharing);
  if (!pairing || pairing.level === "chosen") return sharing;
  const decided = new Set(sharing.items.map((item) => item.entryId));
  const alerts = entries
    .filter((entry) => isNews(entry) && entry.seenAt > pairing.levelSince && decided.has(entry.id))
    .map(({ id, seenAt }) =>
      newItem(alertAt(new Date(seenAt).toISOString()), pairing.deviceId, id),
    );
  return { ...sharing, items: [...sharing.items, ...alerts] };
}

/**
 * For posts that went by themselves, of which the page has since said more: a preview's chat has
 * been opened, say. The child's own word about a post goes only if they send it.
 */
export function amend(
  sharing: Sharing,
  entries: Entry[],
  mustWait: (entry: Entry) => boolean,
): Sharing {
  const pairing = livePairing(sharing);
  if (pairing?.level !== "flagged") return sharing;
  const changed = new Map(entries.map((entry) => [entry.id, entry]));
  const items = sharing.items.map((item): Item => {
    const entry = item.deviceId === pairing.deviceId && changed.get(item.entryId);
    if (!entry || item.kind !== "report" || !isAutomatic(item) || !isShared(item)) return item;
    const [plan] = planFor(entry, pairing.level, mustWait(entry));
    if (plan?.kind !== "report" || !plan.report) return item;
    if (plan.status === "held") return item.status === "queued" ? { ...item, ...plan } : item;
    const { message, assessment } = plan.report;
    const isSame = JSON.stringify(message) === JSON.stringify(item.report?.message);
    if (isSame || message.author.stated || message.time?.stated || !item.report) return item;
    // A server of the first release keeps only what it got first.
    if (item.status !== "queued" && pairing.revision === null) return item;
    return { ...item, report: { ...item.report, message, assessment }, isAmended: true };
  });
  return { ...sharing, items };
}

/** Sends a post that the child picked, or approves one that was held. */
export function shareByHand(sharing: Sharing, entry: Entry, message: string): Sharing {
  const pairing = livePairing(sharing);
  if (!pairing) throw new Error("This browser is not paired.");
  if (sharedReport(sharing, pairing, entry.id)) return sharing;
  if (isTooLong(entry)) {
    const limit = MAX_TEXT_LENGTH.toLocaleString("en");
    throw new Error(
      `A post of over ${limit} characters cannot be sent. Put it in a report instead.`,
    );
  }
  const report = { ...reportOf(entry, "by_child"), ...(message && { note: message }) };
  const item = newItem({ kind: "report", report, status: "queued" }, pairing.deviceId, entry.id);
  const { items } = takeBack(sharing, (old) => old.entryId === entry.id && old.status === "held");
  // This takes the place of a copy that the server no longer has.
  const kept = items.map((old): Item => {
    const isCopy = old.entryId === entry.id && old.kind === "report" && old.status === "gone";
    return isCopy ? { ...withoutWords(old), status: "cancelled" } : old;
  });
  return { ...sharing, items: [...kept, item] };
}

export function sharedReport(sharing: Sharing, { deviceId }: Pairing, entryId: string) {
  return sharing.items.find(
    (item) =>
      item.kind === "report" &&
      item.entryId === entryId &&
      item.deviceId === deviceId &&
      isShared(item),
  );
}

/** What never left is cancelled. What the server has, or may have, is withdrawn. */
export function takeBack(sharing: Sharing, isMeant: (item: Item) => boolean): Sharing {
  const items = sharing.items.map((item): Item => {
    if (!isMeant(item)) return item;
    switch (item.status) {
      case "held":
      case "queued":
        return { ...withoutWords(item), status: "cancelled" };
      case "sent":
      case "delivered":
        return { ...item, status: "withdrawing" };
      case "gone":
        // Or it would be shown again if a backup brought it back.
        return { ...item, status: "withdrawn", reason: undefined };
      default:
        return item;
    }
  });
  return { ...sharing, items };
}

/**
 * For entries that the child deleted, called fine, or said were not aimed at them. What never left
 * is forgotten, so that it is decided afresh if they undo that.
 */
export function stopAutomatic(sharing: Sharing, entryIds: Set<string>): Sharing {
  const isMeant = (item: Item) =>
    entryIds.has(item.entryId) && isAutomatic(item) && isUndelivered(item);
  const items = sharing.items.filter((item) => !isMeant(item) || item.status === "sent");
  return takeBack({ ...sharing, items }, isMeant);
}

/** Erases the posts from this device's list. Their ids stay, so they can still be withdrawn. */
export function eraseWords(sharing: Sharing): Sharing {
  const { items } = takeBack(sharing, (item) => item.kind === "report" && isUndelivered(item));
  return { ...sharing, items: items.map(withoutWords) };
}

function withoutWords(item: Item): Item {
  return item.kind === "report" && item.report ? { ...item, report: null } : item;
}
