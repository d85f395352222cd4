/** Which site a message came from, and the rules for it. */

import { PACKAGED_RULES, rulesFor, type SiteRule } from "../domain/sites";
import type { Site } from "../platform/app-api";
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

export async function siteOf(host: string): Promise<Site> {
  const rule = (await currentRules()).find(({ hosts }) => hosts.includes(host));
  return rule ? asSite(rule) : { id: host, name: host, hasRule: false };
}

/** Those to list for the user, who cannot visit the demo feed. */
export async function knownSites(): Promise<Site[]> {
  return (await currentRules()).filter(({ id }) => id !== "demo").map(asSite);
}

function asSite({ id, name }: SiteRule): Site {
  return { id, name, hasRule: true };
}

/** A blank or sandboxed frame has no host of its own, and belongs to the page around it. */
export function hostOf({ url, origin, tab }: Sender): string {
  return (
    [url, origin, tab?.url].map((address) => URL.parse(address ?? "")?.hostname).find(Boolean) ?? ""
  );
}
