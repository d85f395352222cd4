import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";

const hasWoken = storage.defineItem<boolean>("session:hasWoken", { fallback: false });

/**
 * Runs a job once after the browser starts and after the extension is installed, updated or
 * enabled again. No event tells of the last, but all four empty session storage.
 */
export function onFirstWake(job: () => Promise<void>): void {
  // Without a listener, the browser's start would not wake the worker.
  browser.runtime.onStartup.addListener(() => {});
  void hasWoken.getValue().then(async (woken) => {
    if (woken) return;
    await hasWoken.setValue(true);
    await job();
  });
}
