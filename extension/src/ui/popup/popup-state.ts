/** What the popup says about the tab in front. It never claims more than is known to work. */

import type { Settings } from "../../domain/settings";
import { isWanted, type Site } from "../../domain/sites/site";
import type { Health } from "../../platform/app-api";
import type { FrameStatus } from "../../platform/frame-status";
import { counted, timeOfDay } from "../words";

/** The rest are nearly always advertisements. */
const MAX_FRAMES_OFFERED = 3;

export interface Place {
  site: Site;
  /** Whether the browser lets Feedveil read it without being clicked first. */
  isAllowed: boolean;
}

export interface Tab extends Place {
  id: number;
  /** Those in which a content script answers. */
  frames: FrameStatus[];
  /** The sites that the page shows in frames, the largest first. */
  embedded: Place[];
}

export interface State {
  tone: "calm" | "warm" | "alarm";
  title: string;
  detail: string;
}

export function isProtectable({ site, isAllowed }: Place, settings: Settings): boolean {
  return isAllowed && isWanted(site, settings);
}

/** Other sites that this page shows, and in which nothing is covered. */
export function unprotectedFrames(tab: Tab, settings: Settings): Site[] {
  const isOff = ({ site }: Place) => settings.sitesOff.includes(site.id);
  if (isOff(tab)) return [];
  const sites = tab.embedded
    .filter((place) => isOff(place) || !isProtectable(place, settings))
    .map(({ site }) => [site.id, site] as const);
  const others = [...new Map(sites).values()].filter(({ id }) => id !== tab.site.id);
  return others.slice(0, MAX_FRAMES_OFFERED);
}

export function stateOf(settings: Settings, health: Health, tab: Tab | null): State {
  if (!settings.enabled) return warm("Feedveil is off", "Nothing is being covered.");
  if (settings.pausedUntil > Date.now()) {
    return warm("Paused", `Nothing is covered until ${timeOfDay(settings.pausedUntil)}.`);
  }
  if (health.failure) return alarm(`${health.failure} Restarting your browser may help.`);
  if (!tab) return calm("Feedveil is on", "It works when you open a feed or a chat.");

  const { site, frames } = tab;
  const covered = frames.reduce((sum, frame) => sum + frame.covered, 0);
  if (settings.sitesOff.includes(site.id)) {
    return warm(`Off on ${site.name}`, "Nothing is being covered here.");
  }
  if (!isWanted(site, settings)) {
    const inFrames = `${counted(covered, "post")} covered in parts that come from other sites. `;
    const offer = "Feedveil can look for bullying here too, if you let it.";
    return warm("Not on for this site", (covered ? inFrames : "") + offer);
  }
  if (!tab.isAllowed) return alarm(`Your browser is not letting Feedveil read ${site.name}.`);
  const top = frames.find(({ isTop }) => isTop);
  if (!top) return alarm("Feedveil is not running on this page. Reload the page.");
  if (frames.some(({ state }) => state === "failing")) {
    return alarm("Feedveil could not check the posts on this page. Reload the page.");
  }

  const count = covered
    ? `${counted(covered, "post")} covered here.`
    : "Nothing covered here so far.";
  if (frames.some(({ reading }) => reading === "unrecognised")) {
    const caveat = "It does not recognise this page, so it cannot tell who wrote what.";
    return warm(`Partly on for ${site.name}`, `${count} ${caveat}`);
  }
  const caveat = top.reading === "generic" ? " On this site it may not know who wrote what." : "";
  return calm(`On for ${site.name}`, count + caveat);
}

function calm(title: string, detail: string): State {
  return { tone: "calm", title, detail };
}

function warm(title: string, detail: string): State {
  return { tone: "warm", title, detail };
}

function alarm(detail: string): State {
  return { tone: "alarm", title: "You are not protected", detail };
}
