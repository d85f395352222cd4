/**
 * The background's side of a family server. It makes no request until the user pairs or follows.
 *
 * A post travels through sharing/: watcher hears of it from the record, policy says what the level
 * lets out, outbox queues that, courier picks the moment, and parcel and sync carry it.
 */

import { browser } from "wxt/browser";
import { onLogEvent } from "../../record/entries";
import { eraseWords } from "../../sharing/outbox";
import { livePairing } from "../../sharing/state";
import { changeSharing, currentSharing } from "../../sharing/store";
import { installedBundle, installedRules } from "../../sharing/updates/installed";
import { setBundleSource } from "../model";
import { serve } from "../router";
import { setRulesSource } from "../sites";
import { deliverNow, SYNC_ALARM, tellTheChild } from "./courier";
import { checkForUpdate, UPDATE_ALARM } from "./following";
import { familyRequests } from "./handlers";
import { catchUp, noteLogEvent } from "./record-listener";

/** Call it at every wake, before any await. */
export function startFamily(): void {
  setBundleSource(installedBundle);
  setRulesSource(installedRules);
  serve("own-pages-unlocked", familyRequests);
  onLogEvent(noteLogEvent);
  browser.permissions.onRemoved.addListener(deliverNow);
  browser.alarms.onAlarm.addListener(({ name }) => {
    if (name === SYNC_ALARM) void catchUp().finally(deliverNow);
    if (name === UPDATE_ALARM) void checkForUpdate();
  });
}

/** Call it when the browser starts, because alarms may not have outlived it. */
export async function resumeFamily(): Promise<void> {
  if (livePairing(await currentSharing())?.news) await tellTheChild();
  await catchUp().finally(deliverNow);
  await checkForUpdate();
}

/** For a forgotten PIN, which must not open the list of sent posts to whoever removes it. */
export async function forgetSharedPosts(): Promise<void> {
  await changeSharing(eraseWords);
  void deliverNow();
}
