import { browser } from "wxt/browser";
import type { Site } from "../../domain/sites/site";
import { askBackground } from "../../platform/app-api";
import { accessTo } from "../../platform/site-access";

/** Call it straight from a click, or the browser will not ask. */
export async function addSites(...sites: Site[]): Promise<void> {
  const [, isGranted] = await Promise.all([
    askBackground("askForSites", { hosts: sites.flatMap(({ hosts }) => hosts[0] ?? []) }),
    browser.permissions.request(accessTo(...sites)),
  ]);
  if (isGranted) return;
  const names = new Intl.ListFormat("en").format(sites.map(({ name }) => name));
  throw new Error(`Not added: Feedveil needs your browser's permission to read ${names}.`);
}
