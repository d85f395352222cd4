/** Answers content scripts. Bullies write what they send, so all of it is checked first. */

import * as v from "valibot";
import { plainName } from "../domain/author";
import { CATEGORY_IDS } from "../domain/categories";
import { LEFT_ALONE } from "../domain/cover";
import { MessageSchema } from "../domain/message-schema";
import { isRunning } from "../domain/settings";
import type { Sighting } from "../domain/sighting";
import { isWanted } from "../domain/sites/site";
import { MAX_POSTS_PER_REQUEST, type PageRequests, type PostAction } from "../platform/page-api";
import { ACTIONS } from "./actions";
import { paintTab, showReading } from "./badge";
import { isFirstTime } from "./first-time";
import { warmEngine } from "./model";
import { glance, judge, type Source } from "./review";
import type { Handlers, Sender } from "./router";
import { currentSettings } from "./settings-store";
import { hostOf, rulesForHost, siteOf } from "./sites";
import { openAppPage, refreshTabs } from "./tabs";

const SightingSchema = v.object({
  message: MessageSchema,
  role: v.picklist(["message", "copy", "text"]),
  maybeMine: v.optional(v.boolean()),
  mine: v.optional(v.boolean()),
  follows: v.optional(v.boolean()),
});
const Sightings = v.pipe(v.array(SightingSchema), v.maxLength(MAX_POSTS_PER_REQUEST));
const Details = v.object({
  sure: v.optional(v.boolean()),
  category: v.optional(v.picklist(CATEGORY_IDS)),
});
const Action = v.picklist(Object.keys(ACTIONS) as PostAction[]);

async function sourceOf(sender: Sender): Promise<Source> {
  return { site: await siteOf(hostOf(sender)), isPrivate: sender.tab?.incognito ?? false };
}

/** A page cannot say which site it is. */
function seenOn({ site }: Source, sighting: Sighting): Sighting {
  return { ...sighting, message: { ...sighting.message, site: site.name, origin: "page" } };
}

function reviewBy<Answer>(review: (sightings: Sighting[], source: Source) => Promise<Answer[]>) {
  return async (request: { sightings: Sighting[] }, sender: Sender) => {
    const sightings = v.parse(Sightings, request.sightings);
    // After a sleep, the model starts while the settings are read.
    warmEngine();
    if (!(await isActiveFor(sender))) return sightings.map(() => LEFT_ALONE);
    const source = await sourceOf(sender);
    return review(
      sightings.map((sighting) => seenOn(source, sighting)),
      source,
    );
  };
}

/** Switching a site off covers the frames that it embeds, too. */
async function isActiveFor(sender: Sender): Promise<boolean> {
  const settings = await currentSettings();
  const hosts = [hostOf(sender), hostOf({ url: sender.tab?.url })];
  const sites = await Promise.all(hosts.map(siteOf));
  // A site that was added and then removed keeps its content script until the page is reloaded.
  const isAdded = sites.some((site) => isWanted(site, settings));
  return isRunning(settings) && isAdded && !sites.some(({ id }) => settings.sitesOff.includes(id));
}

export const pageRequests: Handlers<PageRequests> = {
  async hello(_, sender) {
    const active = await isActiveFor(sender);
    const rules = await rulesForHost(hostOf(sender));
    const ownNames = (await currentSettings()).ownNames.map(plainName);
    // After the reply, as starting the model blocks this thread.
    if (active) setTimeout(warmEngine);
    if (sender.tab && sender.frameId === 0) void paintTab({ id: sender.tab.id, url: sender.url });
    return { active, rules, ownNames };
  },

  warm: warmEngine,

  glance: reviewBy(glance),

  judge: reviewBy(judge),

  async act(request, sender) {
    const action = v.parse(Action, request.action);
    const source = await sourceOf(sender);
    const sighting = seenOn(source, v.parse(SightingSchema, request.sighting));
    const outcome = await ACTIONS[action](sighting, source, v.parse(Details, request));
    if (action !== "save" && !outcome.question) await refreshTabs();
    return outcome;
  },

  async firstTime({ notice }, sender) {
    const { site, isPrivate } = await sourceOf(sender);
    return isFirstTime(`${v.parse(v.literal("language"), notice)} ${site.id}`, isPrivate);
  },

  openHelp({ category }) {
    return openAppPage(v.is(v.picklist(CATEGORY_IDS), category) ? `help/${category}` : "help");
  },

  async reading({ reading }, { tab, frameId }) {
    if (tab && frameId === 0) await showReading(tab, reading === "unrecognised");
  },
};
