/** The browser's permission to read a site. */

import { browser } from "wxt/browser";
import { matchFor } from "../domain/sites/packaged";
import type { Site } from "../domain/sites/site";

/** A match pattern takes in every port. */
export function originOf(site: Site, host: string): string {
  return site.kind === "built-in" ? matchFor(host) : `*://${host}/*`;
}

export function accessTo(...sites: Site[]): { origins: string[] } {
  return { origins: sites.flatMap((site) => site.hosts.map((host) => originOf(site, host))) };
}

/** The user can withdraw any of them in the browser's own settings. */
export async function allowedHosts(site: Site): Promise<string[]> {
  const answers = await Promise.all(
    site.hosts.map((host) => browser.permissions.contains({ origins: [originOf(site, host)] })),
  );
  return site.hosts.filter((_, index) => answers[index]);
}
