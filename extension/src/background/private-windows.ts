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

export function forgetWhenPrivateWindowsClose(): void {
  browser.windows.onRemoved.addListener(async () => {
    const windows = await browser.windows.getAll();
    if (!windows.some((window) => window.incognito)) await privateChoices.removeValue();
  });
}
