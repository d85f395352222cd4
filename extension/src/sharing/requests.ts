/** What the Family page and the Send button may ask the background. All are behind the PIN. */

import { caller } from "../platform/page-api";
import type { Installed, Source } from "./family-database";
import type { Terms } from "./protocol/handshake";
import type { FollowLink, PairingLink } from "./protocol/links";
import type { Audience, Level, Report } from "./protocol/messages";
import type { Item, Pairing, Status } from "./state";

/** The key stays in the background. */
export type PairingView = Omit<Pairing, "deviceKey">;

export interface FamilyView {
  pairings: PairingView[];
  items: Item[];
  source: Source | null;
  installed: Omit<Installed, "sites"> | null;
}

/** What would go if the child sent an entry, and to whom. */
export interface Draft {
  report: Report;
  audience: Audience;
  /** How far it has got, if it is already shared. */
  status: Status | null;
}

type Device = { deviceId: string };

export interface FamilyRequests {
  family(): FamilyView;
  lookUpPairing(request: { link: PairingLink }): Audience;
  pair(request: { link: PairingLink; terms: Terms }): void;
  chooseLevel(request: Device & { level: Level }): void;
  allowTraining(request: Device & { training: boolean }): void;
  changeAddress(request: Device & { address: string }): void;
  dismissNews(request: Device): void;
  unpair(request: Device): void;
  /** Asks the server of an ended pairing what it still has. */
  checkPairing(request: Device): void;
  forgetPairing(request: Device): void;
  draft(request: { entryId: string }): Draft;
  send(request: { entryId: string; message: string }): void;
  /** Declines what is held, cancels what is queued, and withdraws what has gone. */
  takeBack(request: { ids: string[] }): void;
  deliverNow(): void;
  follow(request: { link: FollowLink }): void;
  checkForUpdate(): void;
  stopFollowing(): void;
}

export const askFamily = caller<FamilyRequests>();
