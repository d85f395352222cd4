/** The toolbar icon's mark: switched off, not protected, or paired. */

import { type Browser, browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import { isRunning } from "../domain/settings";
import { isWanted } from "../domain/sites/site";
import { pairedSign } from "../platform/paired-sign";
import { serial } from "../platform/serial";
import { currentSettings } from "./settings-store";
import { hostOf, siteOf } from "./sites";

interface Mark {
  text: string;
  meaning: string;
  color: string;
}

type Tab = Pick<Browser.tabs.Tab, "id" | "url">;

const ON: Mark = { text: "", meaning: "on", color: "#1f6f63" };
const off = (meaning: string): Mark => ({ text: "off", meaning, color: "#5f6368" });
const warning = (meaning: string): Mark => ({ text: "!", meaning, color: "#b3261e" });

/** In session storage, so that the marks stay right while the worker sleeps. */
const hasFailed = storage.defineItem<boolean>("session:hasFailed", { fallback: false });
/** By tab, the host whose layout was not recognised there. */
const unrecognised = storage.defineItem<Record<number, string>>("session:unrecognised", {
  fallback: {},
});
const inTurn = serial();

export async function showFailure(failed: boolean): Promise<void> {
  const isNews = await inTurn(async () => {
    const before = await hasFailed.getValue();
    await hasFailed.setValue(failed);
    return failed !== before;
  });
  if (isNews) await paintBadge();
}

export async function showReading(tab: Tab, isUnrecognised: boolean): Promise<void> {
  await inTurn(async () => {
    const { [tab.id ?? -1]: _, ...others } = await unrecognised.getValue();
    const own = isUnrecognised && { [tab.id ?? -1]: hostOf(tab) };
    await unrecognised.setValue({ ...others, ...own });
  });
  await paintTab(tab);
}

/** A tab's own mark hides the common one, so each is painted afresh. */
export async function paintBadge(): Promise<void> {
  await Promise.all([{}, ...(await browser.tabs.query({}))].map(paintTab));
}

/** The browser wipes a tab's own mark whenever it loads another page. */
export function paintTab(tab: Tab): Promise<void> {
  return inTurn(async () => {
    const { text, meaning, color } = await markFor(tab);
    const sign = await pairedSign.getValue();
    const tabId = tab.id;
    // A tab that has closed meanwhile refuses.
    await Promise.allSettled([
      browser.action.setBadgeText({ tabId, text: sign ? `⇄${text}` : text }),
      browser.action.setTitle({ tabId, title: `Feedveil: ${meaning}. ${sign ?? ""}`.trim() }),
      browser.action.setBadgeBackgroundColor({ tabId, color }),
    ]);
  });
}

async function markFor(tab: Tab): Promise<Mark> {
  const settings = await currentSettings();
  if (!isRunning(settings)) return off("switched off");
  if (await hasFailed.getValue()) return warning("you are not protected");
  const host = hostOf(tab);
  const site = await siteOf(host);
  if (!isWanted(site, settings)) return ON;
  if (settings.sitesOff.includes(site.id)) return off(`off on ${site.name}`);
  const isUnrecognised = (await unrecognised.getValue())[tab.id ?? -1] === host;
  return isUnrecognised ? warning("this page's layout is not recognised") : ON;
}
