/** A site as the user knows it: one name, one switch, and every host that it goes by. */

import type { Settings } from "../settings";
import type { SiteRule } from "./schema";

export interface Site {
  /** A rule's id, or else the host name without its "www.". */
  id: string;
  name: string;
  hosts: string[];
  /** Only a built-in site is protected unasked. One that is offered has a rule too. */
  kind: "built-in" | "offered" | "other";
}

export function asSite({ id, name, hosts, optional }: SiteRule): Site {
  return { id, name, hosts, kind: optional ? "offered" : "built-in" };
}

export function siteFor(known: Site[], host: string): Site {
  const bare = host.replace(/^www\.(?=.*\.)/, "");
  const canHaveWww = bare.includes(".") && !/^[\d.]+$/.test(bare);
  const hosts = canHaveWww ? [bare, `www.${bare}`] : [bare];
  const site = known.find((site) => hosts.some((one) => site.hosts.includes(one)));
  return site ?? { id: bare, name: host, hosts, kind: "other" };
}

/** Whether Feedveil should run there, if the browser allows it and the site is not switched off. */
export function isWanted(site: Site, { addedSites }: Settings): boolean {
  return site.kind === "built-in" || site.hosts.some((host) => addedSites.includes(host));
}

/** The host in an address as people type or paste it, or null. */
export function hostIn(address: string): string | null {
  const typed = address.trim();
  const url = URL.parse(typed.includes("://") ? typed : `https://${typed}`);
  const host = url && /^https?:$/.test(url.protocol) ? url.hostname.replace(/\.$/, "") : "";
  return /^[a-z0-9-]+(\.[a-z0-9-]+)*$/.test(host) ? host : null;
}
