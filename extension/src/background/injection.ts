/** Gets the content scripts where the manifest does not: tabs already open, and added sites. */

import { type Browser, browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import { PACKAGED_MATCHES } from "../domain/sites/packaged";
import { isWanted } from "../domain/sites/site";
import { serial } from "../platform/serial";
import { allowedHosts, originOf } from "../platform/site-access";
import { currentSettings } from "./settings-store";
import { buildMenu } from "./shortcuts";
import { allSites, siteOf } from "./sites";

interface ContentScript {
  matches: string[];
  js: string[];
  css: string[];
  world: `${Browser.scripting.ExecutionWorld}`;
}

/** The browser empties it when it starts, and when Feedveil is installed, updated or enabled. */
const reached = storage.defineItem<string[]>("session:reachedHosts");
const inTurn = serial();

/** Runs the scripts on every host that is both wanted and allowed, and on no other. */
export function syncContentScripts(): Promise<void> {
  return inTurn(async () => {
    const origins = await wantedOrigins();
    const hosts = [...origins.keys()].sort();
    const before = await reached.getValue();
    if (before && String(before) === String(hosts)) return;

    const added = [...origins.values()].filter((origin) => !PACKAGED_MATCHES.includes(origin));
    await register(added);
    await buildMenu([...PACKAGED_MATCHES, ...added]);
    await reached.setValue(hosts);
    await injectIntoOpenTabs(hosts.filter((host) => !before?.includes(host)));
  });
}

/** The match pattern of each host. */
async function wantedOrigins(): Promise<Map<string, string>> {
  const settings = await currentSettings();
  const sites = [...(await allSites()), ...(await Promise.all(settings.addedSites.map(siteOf)))];
  const origins = new Map<string, string>();
  await Promise.all(
    sites
      .filter((site) => isWanted(site, settings))
      .map(async (site) => {
        for (const host of await allowedHosts(site)) origins.set(host, originOf(site, host));
      }),
  );
  return origins;
}

async function register(matches: string[]): Promise<void> {
  const [registered] = await browser.scripting.getRegisteredContentScripts();
  if (String(registered?.matches?.toSorted() ?? []) === String(matches.toSorted())) return;
  await browser.scripting.unregisterContentScripts();
  if (matches.length === 0) return;
  await browser.scripting.registerContentScripts(
    contentScripts().map((script, index) => ({
      ...script,
      id: `added-sites-${index}`,
      matches,
      runAt: "document_start",
      allFrames: true,
      matchOriginAsFallback: true,
    })),
  );
}

async function injectIntoOpenTabs(hosts: string[]): Promise<void> {
  if (hosts.length === 0) return;
  for (const { id } of await browser.tabs.query({ discarded: false })) {
    // Not awaited: a frozen tab answers only when it is next looked at, and one that is closing,
    // shows an error or is not ours to read refuses.
    if (id !== undefined) injectIntoFrames(id, hosts).catch(() => {});
  }
}

/** Any tab may hold a frame from one of these hosts, and only the frame can say so. */
async function injectIntoFrames(tabId: number, hosts: string[]): Promise<void> {
  const everywhere = { tabId, allFrames: true };
  const frames = await browser.scripting.executeScript({
    target: everywhere,
    func: () => URL.parse(origin)?.hostname ?? location.hostname,
    injectImmediately: true,
  });
  const frameIds = frames.flatMap(({ frameId, result }) =>
    hosts.includes(result ?? "") ? frameId : [],
  );
  if (frameIds.length === 0) return;
  // A page's sandboxed frames have no host of their own.
  const target = frameIds.includes(0) ? everywhere : { tabId, frameIds };
  for (const { js, css, world } of contentScripts()) {
    if (css.length > 0) await browser.scripting.insertCSS({ target, files: css });
    await browser.scripting.executeScript({
      target,
      files: js as never,
      world,
      injectImmediately: true,
    });
  }
}

function contentScripts(): ContentScript[] {
  // Firefox gives these files as whole addresses, and takes them back only as paths.
  const path = (file: string) => new URL(file, browser.runtime.getURL("/")).pathname;
  const declared = browser.runtime.getManifest().content_scripts as Partial<ContentScript>[];
  return declared.map(({ matches, js, css, world }) => ({
    matches: matches ?? [],
    js: js?.map(path) ?? [],
    css: css?.map(path) ?? [],
    world: world ?? "ISOLATED",
  }));
}
