import { browser } from "wxt/browser";
import { askBackground } from "../../platform/app-api";
import type { Notice, PageStatus } from "../../platform/page-api";
import type { Tab } from "./state";

/** The web page that the popup was opened over; null over anything else. */
export async function frontTab(): Promise<Tab | null> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  const url = URL.parse(tab?.url ?? "");
  if (tab?.id === undefined || !url || !/^https?:$/.test(url.protocol)) return null;
  const host = url.hostname;
  const [site, status, hasAccess] = await Promise.all([
    askBackground("siteOf", { host }),
    browser.tabs
      .sendMessage<Notice, PageStatus>(tab.id, { notice: "status" }, { frameId: 0 })
      .catch(() => null),
    browser.permissions.contains({ origins: [`${url.protocol}//${host}/*`] }),
  ]);
  return { id: tab.id, host, site, status: status ?? null, hasAccess };
}
