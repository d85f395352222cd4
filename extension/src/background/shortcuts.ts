/** The context menu and the keyboard commands. Android has neither, and uses the popup. */

import { browser } from "wxt/browser";
import { HIDE_ALL_MINUTES, minutesFromNow } from "../domain/settings";
import { changeSettings } from "./settings-store";
import { tell } from "./tabs";

const MENU = { cover: "Cover this", save: "Save this" } as const;

/** Offers the menu only on pages where a content script can answer it. */
export async function buildMenu(documentUrlPatterns: string[]): Promise<void> {
  await browser.contextMenus?.removeAll();
  for (const [id, title] of Object.entries(MENU)) {
    browser.contextMenus?.create({
      id,
      title,
      contexts: ["page", "frame", "selection", "link", "image"],
      documentUrlPatterns,
    });
  }
}

export function listenForShortcuts(): void {
  browser.contextMenus?.onClicked.addListener(({ menuItemId, selectionText, frameId }, tab) => {
    if (tab?.id === undefined) return;
    const action = menuItemId as keyof typeof MENU;
    tell(tab.id, { notice: "menu", action, selection: selectionText ?? null }, frameId);
  });

  browser.commands?.onCommand.addListener((command, tab) => {
    if (command === "pick-post" && tab?.id !== undefined) tell(tab.id, { notice: "pick" });
    if (command === "hide-all") {
      void changeSettings(({ hideAllUntil }) => ({
        hideAllUntil: hideAllUntil > Date.now() ? 0 : minutesFromNow(HIDE_ALL_MINUTES),
      }));
    }
  });
}
