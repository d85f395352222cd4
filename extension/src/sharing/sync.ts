/** One pairing's conversation with its server. */

import { base64url } from "jose";
import { messageOf } from "../domain/errors";
import { serial } from "../platform/serial";
import { flatten } from "./flat-report";
import { moveTo, noteContact, noteFailure, noteRevision } from "./pairings";
import { emptyParcel, markAsSent, type Parcel, pack, settle } from "./parcel";
import { ReceiptSchema } from "./protocol/messages";
import { Declined, exchange } from "./protocol/sealing";
import type { Sync } from "./protocol/wire";
import { type Item, isPending, type Pairing, pairingOf, type Sharing, withPairing } from "./state";
import { changeSharing, currentSharing } from "./store";

/** Keeps well inside the server's rate limit. What is left goes the next time. */
const MAX_PARCELS = 40;

/** The server takes requests only in rising order. */
const inTurn = serial();

/** Empties the queue as far as the server lets it. A failure is stored, not thrown. */
export function sync(deviceId: string): Promise<void> {
  return inTurn(async () => {
    try {
      // Nothing is put on the wire until the server has said that it is there and still paired.
      await greet(deviceId);
      for (let sent = 0; sent < MAX_PARCELS; sent++) {
        if (!hasMoreToSay(await currentSharing(), deviceId)) break;
        await send(deviceId, pack);
      }
    } catch (error) {
      await changeSharing((sharing) => noteFailure(sharing, deviceId, messageOf(error)));
    }
  });
}

/** Keeps a new address only if the same server answers there. */
export function tryAddress(deviceId: string, address: string): Promise<void> {
  return inTurn(async () => {
    await greet(deviceId, address);
    await changeSharing((sharing) => moveTo(sharing, deviceId, address));
  });
}

export function hasMoreToSay(sharing: Sharing, deviceId: string): boolean {
  const isItsPending = (item: Item) => item.deviceId === deviceId && isPending(item);
  return pairingOf(sharing, deviceId).isContactDue || sharing.items.some(isItsPending);
}

async function greet(deviceId: string, address?: string): Promise<void> {
  try {
    await send(deviceId, emptyParcel, address);
  } catch (error) {
    // The browser's profile was put back from a copy, and its number is behind the server's.
    const sequence = error instanceof Declined && error.reply.last_sequence;
    if (!sequence) throw error;
    await changeSharing((sharing) => withPairing(sharing, deviceId, { sequence }));
    await send(deviceId, emptyParcel, address);
  }
}

async function send(
  deviceId: string,
  fill: (sharing: Sharing, deviceId: string) => Parcel,
  address?: string,
): Promise<void> {
  let parcel = emptyParcel();
  const stored = await changeSharing((sharing) => {
    parcel = fill(sharing, deviceId);
    const sequence = Math.max(pairingOf(sharing, deviceId).sequence + 1, Date.now());
    return withPairing(markAsSent(sharing, parcel), deviceId, { sequence });
  });
  const pairing = pairingOf(stored, deviceId);
  const receipt = await exchange(
    { address: address ?? pairing.address, id: deviceId, key: base64url.decode(pairing.deviceKey) },
    "/api/v1/sync",
    requestFor(stored, pairing, parcel),
    ReceiptSchema,
  );
  await changeSharing((sharing) => {
    const settled = noteContact(settle(sharing, parcel, receipt), deviceId, receipt);
    const checked = noteRevision(settled, deviceId, receipt);
    return withPairing(checked, deviceId, { acknowledged: pairing.sequence });
  });
}

function requestFor({ items }: Sharing, pairing: Pairing, { cargo, contents }: Parcel): Sync {
  const { deviceId, sequence, level, training, endedBy, revision, news, audience } = pairing;
  const request = { sequence, level, training, unpair: endedBy !== null, ...cargo };
  if (revision === null) return { ...request, reports: cargo.reports.map(flatten) };
  const isLeftToWithdraw = (item: Item) =>
    item.deviceId === deviceId && item.status === "withdrawing" && !contents.has(item.id);
  const known = {
    sequence: pairing.acknowledged,
    revision,
    settled: !items.some(isLeftToWithdraw),
    adults: news ? [] : audience.adults,
    ended_by: endedBy,
  };
  return { ...request, known };
}
