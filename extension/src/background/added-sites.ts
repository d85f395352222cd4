/**
 * Adding and removing sites. A site is added only once the browser has allowed it. That is done
 * here, because the browser's question may close the popup that asked.
 */

import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import { isWanted, type Site } from "../domain/sites/site";
import { serial } from "../platform/serial";
import { accessTo } from "../platform/site-access";
import { schoolSetup } from "../platform/stored-school-setup";
import { changeSettings, currentSettings } from "./settings-store";
import { siteOf } from "./sites";

const askedFor = storage.defineItem<string[]>("session:sitesAskedFor", { fallback: [] });
const inTurn = serial();

export async function askForSites(hosts: string[]): Promise<void> {
  // In Firefox, several questions can be waiting at once.
  await inTurn(async () => askedFor.setValue([...(await askedFor.getValue()), ...hosts]));
  await addAllowedSites();
}

/** Adds what the user or their school asked for, as far as the browser now allows it. */
export function addAllowedSites(): Promise<void> {
  return inTurn(async () => {
    const asked = await allowedAmong(await askedFor.getValue());
    const suggested = await allowedAmong((await schoolSetup.getValue()).extraSites ?? []);
    const settings = await currentSettings();
    if (asked.length === 0 && suggested.every((site) => isWanted(site, settings))) return;
    await changeSettings((now) => {
      const added = [...asked, ...suggested].filter((site) => !isWanted(site, now));
      return {
        addedSites: [...now.addedSites, ...new Set(added.flatMap(({ hosts }) => hosts[0] ?? []))],
        // Only the user can switch a site back on.
        sitesOff: now.sitesOff.filter((id) => !asked.some((site) => site.id === id)),
      };
    });
    await forgetAsking(asked);
  });
}

/** Gives the permission back too. */
export function removeSite(host: string): Promise<void> {
  return inTurn(async () => {
    const site = await siteOf(host);
    await forgetAsking([site]);
    if (site.kind !== "built-in") await browser.permissions.remove(accessTo(site));
    await changeSettings(({ addedSites }) => ({
      addedSites: addedSites.filter((added) => added !== host && !site.hosts.includes(added)),
    }));
  });
}

async function forgetAsking(sites: Site[]): Promise<void> {
  const asked = await Promise.all((await askedFor.getValue()).map(siteOf));
  const waiting = asked.filter(({ id }) => !sites.some((site) => site.id === id));
  await askedFor.setValue(waiting.flatMap(({ hosts }) => hosts[0] ?? []));
}

async function allowedAmong(hosts: string[]): Promise<Site[]> {
  const allowed: Site[] = [];
  for (const site of await Promise.all(hosts.map(siteOf))) {
    if (await browser.permissions.contains(accessTo(site))) allowed.push(site);
  }
  return allowed;
}
