import { browser } from "wxt/browser";
import type { Notice } from "../platform/page-api";

export function tell(tabId: number, notice: Notice, frameId?: number): void {
  // A tab without our content script rejects, and has nothing to hear.
  browser.tabs.sendMessage(tabId, notice, { frameId }).catch(() => {});
}

/** Has every open page ask for its set-up and its verdicts again. */
export async function refreshTabs(): Promise<void> {
  for (const { id } of await browser.tabs.query({})) {
    if (id !== undefined) tell(id, { notice: "refresh" });
  }
}

export async function openAppPage(route: string): Promise<void> {
  await browser.tabs.create({ url: browser.runtime.getURL(`/app.html#${route}`) });
}
