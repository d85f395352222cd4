import { useEffect, useState } from "preact/hooks";
import { browser } from "wxt/browser";
import type { Settings } from "../../domain/settings";
import { isWanted, type Site } from "../../domain/sites/site";
import { askBackground } from "../../platform/app-api";
import { allowedHosts } from "../../platform/site-access";
import { useLoaded } from "../hooks";

const loadSites = () => askBackground("sites");

/** Those that have a rule; undefined until they have been read. */
export function useKnownSites(): Site[] | undefined {
  return useLoaded(loadSites).value;
}

/** "withheld": Feedveil should run there, but the browser's settings do not let it. */
export type SiteState = "on" | "off" | "withheld" | "not-added";

/** How each of these sites stands, kept up to date as permissions come and go. */
export function useSiteStates(sites: Site[], settings: Settings): (site: Site) => SiteState {
  const [withheld, setWithheld] = useState<string[]>([]);
  const key = JSON.stringify([sites, settings.addedSites]);
  useEffect(() => {
    const look = async () => {
      const allowed = await Promise.all(sites.map(allowedHosts));
      setWithheld(sites.filter((_, index) => !allowed[index]?.length).map(({ id }) => id));
    };
    const events = [browser.permissions.onAdded, browser.permissions.onRemoved];
    for (const event of events) event.addListener(look);
    void look();
    return () => {
      for (const event of events) event.removeListener(look);
    };
  }, [key]);
  return (site) => {
    if (!isWanted(site, settings)) return "not-added";
    if (settings.sitesOff.includes(site.id)) return "off";
    return withheld.includes(site.id) ? "withheld" : "on";
  };
}
