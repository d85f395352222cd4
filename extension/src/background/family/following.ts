/** Whose updates this browser takes: pinning a server's key, asking it hourly, and letting it go. */

import { calculateJwkThumbprint } from "jose";
import * as v from "valibot";
import { browser } from "wxt/browser";
import { messageOf } from "../../domain/errors";
import { serial } from "../../platform/serial";
import { call, textOf } from "../../sharing/protocol/http";
import type { FollowLink } from "../../sharing/protocol/links";
import { type UpdateKey, UpdateKeySchema } from "../../sharing/protocol/messages";
import {
  currentSource,
  installedUpdate,
  removeSourceAndUpdate,
  saveSource,
} from "../../sharing/updates/installed";
import { swapEngine } from "../model";
import { takeUpdate } from "./take-update";

export const UPDATE_ALARM = "family-updates";

const inTurn = serial();

/** Follows a server without pairing. It learns nothing but that someone asked for its updates. */
export async function follow({ address, thumbprint }: FollowLink): Promise<void> {
  const answer = textOf(await call(address, "/api/v1/updates/key"));
  const key = v.safeParse(v.pipe(v.string(), v.parseJson(), UpdateKeySchema), answer);
  if (!key.success) throw new Error("There is no Feedveil server at that address.");
  if (thumbprint && thumbprint !== (await calculateJwkThumbprint(key.output))) {
    throw new Error("The server at that address is not the one that made this link.");
  }
  await inTurn(() => pin(address, key.output, false));
}

/** A server that the user chose to follow keeps its place. */
export function followPairedServer(address: string, key: UpdateKey): Promise<void> {
  return inTurn(async () => {
    const source = await currentSource();
    if (!source || source.isFromPairing) await pin(address, key, true);
  });
}

export function leavePairedSource(): Promise<void> {
  return inTurn(async () => {
    if ((await currentSource())?.isFromPairing) await leave();
  });
}

export function stopFollowing(): Promise<void> {
  return inTurn(leave);
}

export function moveSource(key: UpdateKey, address: string): Promise<void> {
  return inTurn(async () => {
    const source = await currentSource();
    if (source?.key.x === key.x) await saveSource({ ...source, address, problem: null });
  });
}

/** A failure is stored for the page to show, not thrown. */
export function checkForUpdate(): Promise<void> {
  return inTurn(async () => {
    const source = await currentSource();
    if (!source) return;
    await browser.alarms.create(UPDATE_ALARM, { periodInMinutes: 60 });
    const problem = await takeUpdate(source).then(() => null, messageOf);
    await saveSource({ ...source, checkedAt: Date.now(), problem });
  });
}

async function pin(address: string, key: UpdateKey, isFromPairing: boolean): Promise<void> {
  if ((await currentSource())?.key.x !== key.x) await leave();
  await saveSource({ address, key, isFromPairing, checkedAt: null, problem: null });
}

/** Goes back to the packaged model and rules. */
async function leave(): Promise<void> {
  const hadUpdate = (await installedUpdate()) !== null;
  await removeSourceAndUpdate();
  await browser.alarms.clear(UPDATE_ALARM);
  if (hadUpdate) await swapEngine();
}
