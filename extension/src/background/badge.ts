/** The toolbar icon's mark: not protected, switched off, or paired. */

import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import { isRunning } from "../domain/settings";
import { pairedSign } from "../platform/paired-sign";
import { serial } from "../platform/serial";
import { currentSettings } from "./settings-store";

const WARNING = "#b3261e";
const QUIET = "#5f6368";
const PAIRED = "#1f6f63";

/** In session storage, so that the mark stays right while the worker sleeps. */
const hasFailed = storage.defineItem<boolean>("session:hasFailed", { fallback: false });
const inTurn = serial();

export async function showFailure(failed: boolean): Promise<void> {
  await hasFailed.setValue(failed);
  await paintBadge();
}

export function paintBadge(): Promise<void> {
  return inTurn(async () => {
    if (!isRunning(await currentSettings())) return paint("off", "switched off", QUIET);
    if (await hasFailed.getValue()) return paint("!", "you are not protected", WARNING);
    return paint("", "on", PAIRED);
  });
}

/** Marks one tab whose layout is unknown, or hands it back to the common mark. */
export async function markTab(tabId: number, isUnrecognised: boolean): Promise<void> {
  if (isUnrecognised) return paint("!", "this page is not protected", WARNING, tabId);
  // Null clears a tab's own value; the type definitions leave that out.
  const inherit = null as unknown as string;
  await browser.action.setBadgeText({ tabId, text: inherit });
  await browser.action.setTitle({ tabId, title: import.meta.env.FIREFOX ? inherit : "" });
}

async function paint(mark: string, state: string, color: string, tabId?: number): Promise<void> {
  const sign = await pairedSign.getValue();
  await Promise.all([
    browser.action.setBadgeText({ tabId, text: sign ? `⇄${mark}` : mark }),
    browser.action.setTitle({ tabId, title: `Feedveil: ${state}. ${sign ?? ""}`.trim() }),
    tabId === undefined && browser.action.setBadgeBackgroundColor({ color }),
  ]);
}
