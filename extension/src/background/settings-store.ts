/** The one writer of the settings, with a copy in memory so that judging never waits on a disk. */

import { browser } from "wxt/browser";
import { completeSettings, type Settings } from "../domain/settings";
import { serial } from "../platform/serial";
import { storedSettings } from "../platform/stored-settings";

const TIME_UP = "settings-time-up";

const inTurn = serial();
let cached: Settings | undefined;

export async function currentSettings(): Promise<Settings> {
  cached ??= completeSettings(await storedSettings.getValue());
  return cached;
}

export function changeSettings(change: (settings: Settings) => Partial<Settings>): Promise<void> {
  return inTurn(async () => {
    const before = completeSettings(await storedSettings.getValue());
    await storedSettings.setValue(completeSettings({ ...before, ...change(before) }));
    cached = undefined;
  });
}

/** Calls back when the settings change, and when a pause or "hide all" runs out. */
export function watchSettings(onChange: () => void): void {
  storedSettings.watch(() => {
    cached = undefined;
    void setAlarm();
    onChange();
  });
  // Alarms may not outlive the browser.
  browser.runtime.onStartup.addListener(setAlarm);
  browser.alarms.onAlarm.addListener(({ name }) => {
    // Written down, so that open pages of ours hear of it too.
    if (name === TIME_UP) void changeSettings(withoutPastTimes).then(setAlarm);
  });
}

function withoutPastTimes({ pausedUntil, hideAllUntil }: Settings): Partial<Settings> {
  const ifAhead = (time: number) => (time > Date.now() ? time : 0);
  return { pausedUntil: ifAhead(pausedUntil), hideAllUntil: ifAhead(hideAllUntil) };
}

async function setAlarm(): Promise<void> {
  const { pausedUntil, hideAllUntil } = await currentSettings();
  const times = [pausedUntil, hideAllUntil].filter(Boolean);
  if (times.length > 0) await browser.alarms.create(TIME_UP, { when: Math.min(...times) });
}
