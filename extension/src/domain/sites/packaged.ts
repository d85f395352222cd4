/** The rules in sites/. A test checks them, so that no page has to load the validator. */

import type { SiteFile, SiteRule } from "./schema";

const FILES = import.meta.glob<SiteFile>("../../../sites/*.json", {
  eager: true,
  import: "default",
});

export const PACKAGED_RULES: SiteRule[] = Object.entries(FILES).map(([path, file]) => ({
  id: path.replace(/^.*\/|\.json$/g, ""),
  ...file,
}));

/** The rules that name this host, or else those of software that anyone can host. */
export function rulesFor(rules: SiteRule[], hostname: string): SiteRule[] {
  const named = rules.filter((rule) => rule.hosts.includes(hostname));
  return named.length > 0 ? named : rules.filter((rule) => rule.anyHost);
}

/** Only the demo, on loopback, is served without HTTPS. */
export function matchFor(host: string): string {
  return `${host.endsWith(".localhost") ? "http" : "https"}://${host}/*`;
}

/** The manifest's match patterns. */
export const PACKAGED_MATCHES = PACKAGED_RULES.flatMap((rule) =>
  rule.optional ? [] : rule.hosts.map(matchFor),
);
