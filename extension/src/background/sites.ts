/** Which site a message came from, and the rules for it. */

import { PACKAGED_RULES, rulesFor, type SiteRule } from "../domain/sites";
import { asSite, type Site, siteFor } from "../domain/sites/site";
import type { Sender } from "./router";

let updatedRules = async (): Promise<SiteRule[] | null> => null;

/** Names where to look for rules that take the place of the packaged ones. Keep it quick. */
export function setRulesSource(source: () => Promise<SiteRule[] | null>): void {
  updatedRules = source;
}

async function currentRules(): Promise<SiteRule[]> {
  return (await updatedRules().catch(() => null)) ?? PACKAGED_RULES;
}

export async function rulesForHost(host: string): Promise<SiteRule[]> {
  return rulesFor(await currentRules(), host);
}

export async function allSites(): Promise<Site[]> {
  return (await currentRules()).map(asSite);
}

export async function siteOf(host: string): Promise<Site> {
  return siteFor(await allSites(), host);
}

/** Those to list for the user, who cannot visit the demo feed. */
export async function knownSites(): Promise<Site[]> {
  const sites = (await allSites()).filter(({ id }) => id !== "demo");
  return sites.sort((one, other) => one.name.localeCompare(other.name));
}

/** A blank or sandboxed frame has no host of its own, and belongs to the page around it. */
export function hostOf({ url, origin, tab }: Pick<Sender, "url" | "origin" | "tab">): string {
  return (
    [url, origin, tab?.url].map((address) => URL.parse(address ?? "")?.hostname).find(Boolean) ?? ""
  );
}
