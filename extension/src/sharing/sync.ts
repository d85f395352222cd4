/** One pairing's conversation with its server. */

import { base64url } from "jose";
import { messageOf } from "../domain/errors";
import { serial } from "../platform/serial";
import { moveTo, noteContact, noteFailure } from "./pairings";
import { emptyParcel, markAsSent, type Parcel, pack, settle } from "./parcel";
import { ReceiptSchema } from "./protocol/messages";
import { Declined, exchange } from "./protocol/sealing";
import { isPending, pairingOf, type Sharing, withPairing } from "./state";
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
        if (!hasPending(await currentSharing(), deviceId)) break;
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

export function hasPending({ items }: Sharing, deviceId: string): boolean {
  return items.some((item) => item.deviceId === deviceId && isPending(item));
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
  const { sequence, level, training, endedBy, deviceKey } = pairing;
  const receipt = await exchange(
    { address: address ?? pairing.address, id: deviceId, key: base64url.decode(deviceKey) },
    "/api/v1/sync",
    { sequence, level, training, unpair: endedBy === "child", ...parcel.cargo },
    ReceiptSchema,
  );
  await changeSharing((sharing) =>
    noteContact(settle(sharing, parcel, receipt), deviceId, receipt),
  );
}
