/** Gets the content scripts where the manifest does not: tabs already open, and added sites. */

import { type Browser, browser } from "wxt/browser";
import { serial } from "../platform/serial";
import { accessTo } from "../platform/site-access";
import { currentSettings } from "./settings-store";
import { buildMenu } from "./shortcuts";

interface ContentScript {
  matches: string[];
  js: string[];
  css?: string[];
  world?: `${Browser.scripting.ExecutionWorld}`;
}

const inTurn = serial();

function contentScripts(): ContentScript[] {
  // Firefox gives these files as whole addresses, and takes them back only as paths.
  const path = (file: string) => new URL(file, browser.runtime.getURL("/")).pathname;
  return ((browser.runtime.getManifest().content_scripts ?? []) as ContentScript[]).map(
    ({ matches, js, css, world }) => ({
      matches,
      js: js.map(path),
      css: css?.map(path) ?? [],
      world: world ?? "ISOLATED",
    }),
  );
}

/** By default, into the tabs that the manifest would have reached had they been opened later. */
export async function injectIntoOpenTabs(matches?: string[]): Promise<void> {
  for (const script of contentScripts()) {
    const tabs = await browser.tabs.query({ url: matches ?? script.matches, discarded: false });
    // Not awaited: a frozen tab answers only when it is next looked at, and one that is closing
    // or showing an error page refuses.
    for (const { id } of tabs) if (id !== undefined) inject(script, id).catch(() => {});
  }
}

async function inject({ js, css, world }: ContentScript, tabId: number): Promise<void> {
  const target = { tabId, allFrames: true };
  if (css?.length) await browser.scripting.insertCSS({ target, files: css });
  await browser.scripting.executeScript({
    target,
    files: js as never,
    world,
    injectImmediately: true,
  });
}

/** Registers the scripts for the sites that the user both added and granted, and for no other. */
export function syncAddedSites(): Promise<void> {
  return inTurn(async () => {
    const matches: string[] = [];
    for (const access of (await currentSettings()).addedSites.map(accessTo)) {
      if (await browser.permissions.contains(access)) matches.push(...access.origins);
    }
    const [registered] = await browser.scripting.getRegisteredContentScripts();
    const before = registered?.matches ?? [];
    await buildMenu([...contentScripts().flatMap((script) => script.matches), ...matches]);
    if (String(before.toSorted()) === String(matches.toSorted())) return;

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
    const added = matches.filter((match) => !before.includes(match));
    if (added.length > 0) await injectIntoOpenTabs(added);
  });
}
