/** What the popup says about the tab in front. It never claims more than is known to work. */

import type { Settings } from "../../domain/settings";
import type { Health, Site } from "../../platform/app-api";
import type { FrameStatus } from "../../platform/frame-status";
import { counted, timeOfDay } from "../words";

export interface Tab {
  id: number;
  host: string;
  site: Site;
  /** Null when no content script answers there. */
  status: Pick<FrameStatus, "reading" | "covered"> | null;
  /** Whether the browser lets Feedveil read the site without being clicked first. */
  hasAccess: boolean;
}

export interface State {
  tone: "calm" | "warm" | "alarm";
  title: string;
  detail: string;
}

export function isProtectable(tab: Tab, settings: Settings): boolean {
  return tab.hasAccess && (tab.site.hasRule || settings.addedSites.includes(tab.host));
}

export function stateOf(settings: Settings, health: Health, tab: Tab | null): State {
  const warm = (title: string, detail: string): State => ({ tone: "warm", title, detail });
  const alarm = (detail: string): State => ({
    tone: "alarm",
    title: "You are not protected",
    detail,
  });

  if (!settings.enabled) return warm("Feedveil is off", "Nothing is being covered.");
  if (settings.pausedUntil > Date.now()) {
    return warm("Paused", `Nothing is covered until ${timeOfDay(settings.pausedUntil)}.`);
  }
  if (health.failure) return alarm(`${health.failure} Restarting your browser may help.`);
  if (!tab)
    return {
      tone: "calm",
      title: "Feedveil is on",
      detail: "It works when you open a feed or a chat.",
    };
  if (settings.sitesOff.includes(tab.site.id)) {
    return warm(`Off on ${tab.site.name}`, "Nothing is being covered here.");
  }
  if (!isProtectable(tab, settings)) {
    return tab.site.hasRule
      ? alarm(`Your browser is not letting Feedveil read ${tab.site.name}.`)
      : warm("Not on for this site", "Feedveil can look for bullying here too, if you let it.");
  }
  if (!tab.status) return alarm("Feedveil is not running on this page. Reload the page.");
  if (tab.status.reading === "unrecognised")
    return alarm("Feedveil cannot read this page's layout.");

  const { covered, reading } = tab.status;
  const count = covered
    ? `${counted(covered, "post")} covered here.`
    : "Nothing covered here so far.";
  const caveat = reading === "generic" ? " On this page it cannot tell who wrote what." : "";
  return { tone: "calm", title: `On for ${tab.site.name}`, detail: count + caveat };
}
