/** Choices made in private windows. They live in memory, and go with the last such window. */

import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import type { Correction } from "../domain/corrections";
import type { Person } from "../domain/settings";
import { serial } from "../platform/serial";

interface PrivateChoices {
  corrections: Correction[];
  mutedPeople: Person[];
}

export const privateChoices = storage.defineItem<PrivateChoices>("session:privateChoices", {
  fallback: { corrections: [], mutedPeople: [] },
});
const inTurn = serial();

export function choosePrivately(change: (before: PrivateChoices) => Partial<PrivateChoices>) {
  return inTurn(async () => {
    const before = await privateChoices.getValue();
    await privateChoices.setValue({ ...before, ...change(before) });
  });
}

/** It watches tabs, because Android has no windows. */
export function forgetWhenPrivateWindowsClose(): void {
  browser.tabs.onRemoved.addListener(async (tabId, { windowId, isWindowClosing }) => {
    // Firefox may still list what it is closing.
    const open = (await browser.tabs.query({})).filter((tab) =>
      isWindowClosing ? tab.windowId !== windowId : tab.id !== tabId,
    );
    if (!open.some((tab) => tab.incognito)) await privateChoices.removeValue();
  });
}
