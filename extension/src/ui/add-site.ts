import { browser } from "wxt/browser";
import type { Settings } from "../domain/settings";
import { accessTo } from "../platform/site-access";
import { changeSettings } from "./hooks";
import { toggled } from "./lists";

/**
 * Asks for access to a site and switches generic mode on there. Call it straight from a click.
 * The setting goes first, because the browser's question may close the popup that asked.
 */
export async function addSite(host: string, settings: Settings): Promise<void> {
  const [, isGranted] = await Promise.all([
    changeSettings({
      addedSites: toggled(settings.addedSites, host, true),
      sitesOff: toggled(settings.sitesOff, host, false),
    }),
    browser.permissions.request(accessTo(host)),
  ]);
  if (isGranted) return;
  await changeSettings({ addedSites: toggled(settings.addedSites, host, false) });
  throw new Error("Feedveil needs your browser's permission to read that site.");
}

export async function removeSite(host: string, settings: Settings): Promise<void> {
  await changeSettings({ addedSites: toggled(settings.addedSites, host, false) });
  await browser.permissions.remove(accessTo(host));
}
