/** All that is stored about sharing. It is never changed in place: a change makes a new one. */

import type { Audience, Level, Report, UpdateKey } from "./protocol/messages";

export interface Sharing {
  /** At most one is live. An ended one stays, so that what went to it can still be withdrawn. */
  pairings: Pairing[];
  items: Item[];
}

export interface Pairing {
  deviceId: string;
  /** In base64url. */
  deviceKey: string;
  deviceName: string;
  address: string;
  updateKey: UpdateKey;
  audience: Audience;
  pairedAt: number;
  level: Level;
  /** When the level was chosen. No post seen before then is shared automatically. */
  levelSince: number;
  training: boolean;
  endedBy: "child" | "adult" | null;
  /** The server has confirmed that the pairing is over. */
  isEndConfirmed: boolean;
  /** Something that the adults did, until the child has read it. */
  news: string | null;
  /** The number of the last request. */
  sequence: number;
  /** The number of the last request that was answered. A server that is behind it was restored. */
  acknowledged: number;
  /** The server's mark for what it held when the list was last checked. Null until it gives one. */
  revision: string | null;
  /** There is something to ask or to tell, even if nothing is queued. */
  isContactDue: boolean;
  lastContact: number;
  /** Null while the server answers. */
  trouble: { problem: string; failures: number; retryAt: number } | null;
}

/**
 * held -> queued -> sent -> delivered -> withdrawing -> withdrawn
 *
 * "held" waits for the child's approval. "sent" has no receipt yet, so the server may or may not
 * have it. What is stopped before "sent" is "cancelled"; what the server refuses is "rejected".
 * What it had and no longer has, though the child did not withdraw it, is "gone".
 */
export type Status =
  | "held"
  | "queued"
  | "sent"
  | "delivered"
  | "rejected"
  | "withdrawing"
  | "withdrawn"
  | "cancelled"
  | "gone";

export type Content =
  /** `report` is null once its words have been erased from this device. */
  | { kind: "report"; report: Report | null }
  | { kind: "alert"; seenAt: string }
  /** Adds one to a day's count. Only the day's total is ever sent. */
  | { kind: "tally"; day: string };

export type Item = Content & {
  /** Random, and the same in every retry. */
  id: string;
  deviceId: string;
  /** The record's entry that it stands for. This is never sent. */
  entryId: string;
  createdAt: number;
  status: Status;
  /** Why it is rejected or gone. */
  reason?: string;
  /** The page has said more about the message since the server got it. */
  isAmended?: boolean;
};

export function livePairing<P extends Pick<Pairing, "endedBy">>(state: { pairings: P[] }) {
  return state.pairings.find((pairing) => pairing.endedBy === null);
}

export function pairingOf(sharing: Sharing, deviceId: string): Pairing {
  const pairing = sharing.pairings.find((pairing) => pairing.deviceId === deviceId);
  if (!pairing) throw new Error("That pairing is gone.");
  return pairing;
}

export function withPairing(sharing: Sharing, deviceId: string, change: Partial<Pairing>): Sharing {
  const pairings = sharing.pairings.map((pairing) =>
    pairing.deviceId === deviceId ? { ...pairing, ...change } : pairing,
  );
  return { ...sharing, pairings };
}

/** It has yet to reach the server, as far as this device knows. */
export function isUndelivered({ status }: Item): boolean {
  return status === "held" || status === "queued" || status === "sent";
}

/** The server has it, or is going to. */
export function isShared({ status }: Item): boolean {
  return status === "queued" || status === "sent" || status === "delivered";
}

/** It needs a request. */
export function isPending({ status, isAmended }: Item): boolean {
  if (status === "delivered") return isAmended === true;
  return status === "queued" || status === "sent" || status === "withdrawing";
}
