/** Choices made in private windows. They live in memory, and go with the last such window. */

import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import type { Choice } from "../domain/decide";
import type { Person } from "../domain/settings";

interface PrivateChoices {
  /** By post identity. */
  posts: Record<string, Choice>;
  mutedPeople: Person[];
}

export const privateChoices = storage.defineItem<PrivateChoices>("session:privateChoices", {
  fallback: { posts: {}, mutedPeople: [] },
});

export async function choosePrivately({ posts, mutedPeople = [] }: Partial<PrivateChoices>) {
  const before = await privateChoices.getValue();
  await privateChoices.setValue({
    posts: { ...before.posts, ...posts },
    mutedPeople: [...before.mutedPeople, ...mutedPeople],
  });
}

export function forgetWhenPrivateWindowsClose(): void {
  browser.windows.onRemoved.addListener(async () => {
    const windows = await browser.windows.getAll();
    if (!windows.some((window) => window.incognito)) await privateChoices.removeValue();
  });
}
