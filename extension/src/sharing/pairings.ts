/** How a pairing begins, changes and ends. Plain functions from state to state. */

import { reconcile } from "./inventory";
import { namesOf } from "./level-wording";
import { newItem, takeBack } from "./outbox";
import { alertAt, allows, isUrgent } from "./policy";
import type { Audience, Level, Receipt } from "./protocol/messages";
import {
  isUndelivered,
  livePairing,
  type Pairing,
  pairingOf,
  type Sharing,
  withPairing,
} from "./state";

const FIRST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 15 * 60_000;
const BEFORE_THEY_READ =
  "Anyone new can read what you have shared from here once you press Got it, so first withdraw anything that they should not see.";

type Agreement = Pick<
  Pairing,
  | "deviceId"
  | "deviceKey"
  | "deviceName"
  | "address"
  | "updateKey"
  | "audience"
  | "level"
  | "training"
>;

export function begin(sharing: Sharing, agreement: Agreement): Sharing {
  requireUnpaired(sharing);
  const now = Date.now();
  const pairing: Pairing = {
    ...agreement,
    pairedAt: now,
    levelSince: now,
    endedBy: null,
    isEndConfirmed: false,
    news: null,
    sequence: 0,
    acknowledged: 0,
    revision: null,
    isContactDue: false,
    lastContact: now,
    trouble: null,
  };
  const earlier = sharing.pairings.map((old) => ({ ...old, news: null }));
  return moveTo({ ...sharing, pairings: [...earlier, pairing] }, pairing.deviceId, pairing.address);
}

export function requireUnpaired(sharing: Sharing): void {
  if (livePairing(sharing)) throw new Error("This browser is already paired. Unpair it first.");
}

export function chooseLevel(sharing: Sharing, deviceId: string, level: Level): Sharing {
  const pairing = pairingOf(sharing, deviceId);
  if (pairing.endedBy || pairing.level === level) return sharing;
  const stopped = new Set(
    sharing.items.filter(
      (item) => item.deviceId === deviceId && isUndelivered(item) && !allows(level, item),
    ),
  );
  // The adults still expect to hear of an urgent post. One that is held has its alert already.
  const alerts = [...stopped].flatMap((item) =>
    level === "alerts" &&
    item.kind === "report" &&
    item.report &&
    isUrgent(item) &&
    item.status !== "held"
      ? newItem(alertAt(item.report.seen_at), deviceId, item.entryId)
      : [],
  );
  const items = [...takeBack(sharing, (item) => stopped.has(item)).items, ...alerts];
  return withPairing({ ...sharing, items }, deviceId, { level, levelSince: Date.now() });
}

export function end(sharing: Sharing, deviceId: string, endedBy: "child" | "adult"): Sharing {
  const pairing = pairingOf(sharing, deviceId);
  if (pairing.endedBy) return sharing;
  const news = endedBy === "adult" ? "An adult ended the pairing. Nothing more is shared." : null;
  const stopped = takeBack(sharing, (item) => item.deviceId === deviceId && isUndelivered(item));
  return withPairing(stopped, deviceId, { endedBy, news, level: "chosen", training: false });
}

/** Earlier pairings with the same server move too, so that their withdrawals still arrive. */
export function moveTo(sharing: Sharing, deviceId: string, address: string): Sharing {
  const { updateKey } = pairingOf(sharing, deviceId);
  const pairings = sharing.pairings.map((pairing) =>
    pairing.updateKey.x === updateKey.x ? { ...pairing, address } : pairing,
  );
  return { ...sharing, pairings };
}

export function forget(sharing: Sharing, deviceId: string): Sharing {
  if (!pairingOf(sharing, deviceId).endedBy) throw new Error("Unpair first.");
  return {
    pairings: sharing.pairings.filter((pairing) => pairing.deviceId !== deviceId),
    items: sharing.items.filter((item) => item.deviceId !== deviceId),
  };
}

/** Takes in what every sealed reply says: whether the pairing stands, and who can read. */
export function noteContact(
  sharing: Sharing,
  deviceId: string,
  { paired, child, adults, retention_days }: Audience & { paired: boolean },
): Sharing {
  const contact = { lastContact: Date.now(), trouble: null };
  if (!paired) {
    const ended = end(sharing, deviceId, "adult");
    return withPairing(ended, deviceId, { ...contact, isEndConfirmed: true });
  }
  const before = pairingOf(sharing, deviceId);
  const audience = { child, adults, retention_days };
  const isNews = String(adults.toSorted()) !== String(before.audience.adults.toSorted());
  const change = `Who can read what you share has changed. It was ${namesOf(before.audience)}, and is now ${namesOf(audience)}.`;
  // The server waits for the child only once this browser is telling it what the child knows.
  const advice = before.revision === null ? "" : ` ${BEFORE_THEY_READ}`;
  const news = isNews ? change + advice : before.news;
  return withPairing(sharing, deviceId, { ...contact, audience, news });
}

/** Takes in a reply's revision. The server then has to hear that the list has been checked. */
export function noteRevision(sharing: Sharing, deviceId: string, receipt: Receipt): Sharing {
  const { revision, inventory } = receipt;
  const before = pairingOf(sharing, deviceId);
  if (!inventory) {
    // With a revision that cannot be the server's, the next request asks for the inventory.
    const isFirst = before.revision === null && revision !== null;
    return withPairing(sharing, deviceId, {
      isContactDue: isFirst,
      ...(isFirst && { revision: "" }),
    });
  }
  // What changed for this pairing may have changed for the others with the same server.
  const pairings = sharing.pairings.map((pairing) =>
    pairing.updateKey.x === before.updateKey.x ? { ...pairing, isContactDue: true } : pairing,
  );
  return withPairing(reconcile({ ...sharing, pairings }, deviceId, inventory), deviceId, {
    revision,
  });
}

/** Each failure doubles the wait. */
export function noteFailure(sharing: Sharing, deviceId: string, problem: string): Sharing {
  const failures = (pairingOf(sharing, deviceId).trouble?.failures ?? 0) + 1;
  const retryAt = Date.now() + Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_WAIT_MS);
  return withPairing(sharing, deviceId, { trouble: { problem, failures, retryAt } });
}
