/** When the record is rid of what has expired or was deleted. */

import { browser } from "wxt/browser";
import { expireEntries } from "../record/entries";
import { BIN_MINUTES } from "../record/retention";

const ALARM = "expire-entries";

export function listenForExpiry(): void {
  browser.alarms.onAlarm.addListener(({ name }) => {
    if (name === ALARM) void expireEntries();
  });
}

/** At the browser's start, or after an update, when it also migrates the record. */
export async function startExpiry(): Promise<void> {
  await expireSoon();
  void expireEntries();
}

/** As soon as a deletion made now can no longer be undone, and every hour from then. */
export async function expireSoon(): Promise<void> {
  await browser.alarms.create(ALARM, { delayInMinutes: BIN_MINUTES + 1, periodInMinutes: 60 });
}
