/** When to talk to the server: on a change, every quarter of an hour, and later after a failure. */

import { browser } from "wxt/browser";
import { serial } from "../../platform/serial";
import { hasDataConsent } from "../../sharing/data-consent";
import { end } from "../../sharing/pairings";
import { isUrgent } from "../../sharing/policy";
import { isPending, isShared, livePairing, type Pairing, type Sharing } from "../../sharing/state";
import { changeSharing, currentSharing } from "../../sharing/store";
import { hasMoreToSay, sync } from "../../sharing/sync";
import { leavePairedSource } from "./following";

export const SYNC_ALARM = "family-sync";

const HEARTBEAT_MINUTES = 15;
/** The shortest wait that Chrome's alarms keep. */
const SOON_MS = 30_000;

const inTurn = serial();
let nextRound: Promise<void> | undefined;

/** Calls made while a round is waiting to start share that round. */
export function deliverNow(): Promise<void> {
  nextRound ??= inTurn(() => {
    nextRound = undefined;
    return round();
  });
  return nextRound;
}

/** For routine items: while the server is away, they wait for the next retry. */
export async function deliverWhenDue(): Promise<void> {
  const retryAt = livePairing(await currentSharing())?.trouble?.retryAt ?? 0;
  if (retryAt <= Date.now()) await deliverNow();
}

async function round(): Promise<void> {
  const live = livePairing(await currentSharing());
  if (live && !(await hasDataConsent())) {
    await changeSharing((sharing) => end(sharing, live.deviceId, "child"));
  }
  // Set first, in case the browser stops this worker half-way.
  await setAlarm(Date.now() + SOON_MS);
  for (const { deviceId, news } of needingContact(await currentSharing()).toReversed()) {
    // Waiting for an old server's silence must not delay the next try at something urgent.
    if (live && deviceId !== live.deviceId && hasUrgent(await currentSharing())) continue;
    await sync(deviceId);
    const after = (await currentSharing()).pairings.find((other) => other.deviceId === deviceId);
    if (after?.news && after.news !== news) await tellTheChild();
  }
  const sharing = await currentSharing();
  if (!livePairing(sharing)) await leavePairedSource();
  const times = needingContact(sharing).map((pairing) => nextContact(sharing, pairing));
  if (times.length > 0) await setAlarm(Math.min(...times));
  else await browser.alarms.clear(SYNC_ALARM);
}

/** Once an ended pairing has nothing left to say, its server never hears from us again. */
function needingContact(sharing: Sharing): Pairing[] {
  return sharing.pairings.filter(
    (pairing) => !pairing.isEndConfirmed || hasMoreToSay(sharing, pairing.deviceId),
  );
}

function nextContact(sharing: Sharing, { deviceId, trouble }: Pairing): number {
  if (trouble && !hasUrgent(sharing)) return trouble.retryAt;
  return Date.now() + (hasMoreToSay(sharing, deviceId) ? SOON_MS : HEARTBEAT_MINUTES * 60_000);
}

/** While something urgent waits, a failure never lengthens the wait. */
function hasUrgent({ items }: Sharing): boolean {
  return items.some((item) => isUrgent(item) && isPending(item) && isShared(item));
}

async function setAlarm(when: number): Promise<void> {
  await browser.alarms.create(SYNC_ALARM, { when, periodInMinutes: HEARTBEAT_MINUTES });
}

/** In a tab behind the one in use. With no window open, the news waits on the page. */
export async function tellTheChild(): Promise<void> {
  const url = browser.runtime.getURL("/app.html#family");
  await browser.tabs.create({ url, active: false }).catch(() => {});
}
