/** Answers content scripts. Bullies write what they send, so all of it is checked first. */

import * as v from "valibot";
import { CATEGORY_IDS } from "../domain/categories";
import { plainName } from "../domain/people";
import { isRunning } from "../domain/settings";
import { MAX_POSTS_PER_REQUEST, type PageRequests, type PostAction } from "../platform/page-api";
import { ACTIONS } from "./actions";
import { markTab } from "./badge";
import { warmEngine } from "./model";
import { judge, logFlagged, type Origin } from "./review";
import type { Handlers, Sender } from "./router";
import { currentSettings } from "./settings-store";
import { hostOf, rulesForHost, siteOf } from "./sites";
import { openAppPage, refreshTabs } from "./tabs";

const MAX_DETAIL_LENGTH = 2000;

/** An absurd name or link becomes unknown. To refuse it would uncover its whole batch. */
const Detail = v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_DETAIL_LENGTH));
const WebAddress = v.pipe(Detail, v.url(), v.regex(/^https?:\/\//));

const PostSchema = v.object({
  text: v.string(),
  handle: v.fallback(v.nullable(Detail), null),
  displayName: v.fallback(v.nullable(Detail), null),
  link: v.fallback(v.nullable(WebAddress), null),
  postedAt: v.fallback(v.nullable(Detail), null),
  aimed: v.boolean(),
  echo: v.boolean(),
  maybeMine: v.optional(v.boolean()),
});
const Posts = v.pipe(v.array(PostSchema), v.maxLength(MAX_POSTS_PER_REQUEST));
const Action = v.picklist(Object.keys(ACTIONS) as PostAction[]);

async function originOf(sender: Sender): Promise<Origin> {
  return { site: await siteOf(hostOf(sender)), isPrivate: sender.tab?.incognito ?? false };
}

/** Switching a site off covers the frames that it embeds, too. */
async function isActiveFor(sender: Sender): Promise<boolean> {
  const settings = await currentSettings();
  const hosts = [hostOf(sender), hostOf({ url: sender.tab?.url })];
  const sites = await Promise.all(hosts.map(siteOf));
  // A site that was added and then removed keeps its content script until the page is reloaded.
  const isWanted = sites.some(({ id, hasRule }) => hasRule || settings.addedSites.includes(id));
  return isRunning(settings) && isWanted && !sites.some(({ id }) => settings.sitesOff.includes(id));
}

export const pageRequests: Handlers<PageRequests> = {
  async hello(_, sender) {
    const active = await isActiveFor(sender);
    const rules = await rulesForHost(hostOf(sender));
    const ownNames = (await currentSettings()).ownNames.map(plainName);
    // After the reply, as starting the model blocks this thread.
    if (active) setTimeout(warmEngine);
    return { active, rules, ownNames };
  },

  warm: warmEngine,

  async judge(request, sender) {
    const posts = v.parse(Posts, request.posts);
    // After a sleep, the model starts while the settings are read.
    warmEngine();
    if (!(await isActiveFor(sender))) return posts.map(() => null);
    const origin = await originOf(sender);
    const judgements = await judge(posts, origin);
    // Before the reply, so that a page asks again if the worker is stopped in between.
    await logFlagged(judgements, origin);
    return judgements.map(({ cover }) => cover);
  },

  async act(request, sender) {
    const action = v.parse(Action, request.action);
    await ACTIONS[action](v.parse(PostSchema, request.post), await originOf(sender));
    if (action !== "save") await refreshTabs();
  },

  openHelp({ category }) {
    return openAppPage(v.is(v.picklist(CATEGORY_IDS), category) ? `help/${category}` : "help");
  },

  async reading({ reading }, { tab, frameId }) {
    if (tab?.id !== undefined && frameId === 0) await markTab(tab.id, reading === "unrecognised");
  },
};
