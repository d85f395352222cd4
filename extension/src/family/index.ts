/**
 * The background's side of a family server. It makes no request until the user pairs or follows.
 *
 * A post travels through sharing/: watcher hears of it from the record, policy says what the level
 * lets out, outbox queues that, courier picks the moment, and parcel and sync carry it.
 */

import { browser } from "wxt/browser";
import { setBundleSource } from "../background/model";
import { serve } from "../background/router";
import { setRulesSource } from "../background/sites";
import { onLogEvent } from "../log/log";
import { familyRequests } from "./handlers";
import { deliverNow, SYNC_ALARM } from "./sharing/courier";
import { eraseWords } from "./sharing/outbox";
import { changeSharing } from "./sharing/store";
import { catchUp, noteLogEvent } from "./sharing/watcher";
import { checkForUpdate, UPDATE_ALARM } from "./updates/following";
import { installedBundle, installedRules } from "./updates/store";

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
  await catchUp().finally(deliverNow);
  await checkForUpdate();
}

/** For a forgotten PIN, which must not open the list of sent posts to whoever removes it. */
export async function forgetSharedPosts(): Promise<void> {
  await changeSharing(eraseWords);
  void deliverNow();
}
