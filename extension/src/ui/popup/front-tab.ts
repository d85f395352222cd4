import { browser } from "wxt/browser";
import { askBackground } from "../../platform/app-api";
import { type FrameStatus, watchFrames } from "../../platform/frame-status";
import type { Tab } from "./popup-state";

/** The web page that the popup was opened over; null over anything else. */
export async function frontTab(): Promise<Tab | null> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  const url = URL.parse(tab?.url ?? "");
  if (tab?.id === undefined || !url || !/^https?:$/.test(url.protocol)) return null;
  const host = url.hostname;
  const [site, status, hasAccess] = await Promise.all([
    askBackground("siteOf", { host }),
    statusOf(tab.id),
    browser.permissions.contains({ origins: [`${url.protocol}//${host}/*`] }),
  ]);
  return { id: tab.id, host, site, status, hasAccess };
}

const FRAMES_ANSWER_MS = 100;

/** The top frame's, with what all frames have covered. */
async function statusOf(tabId: number): Promise<Tab["status"]> {
  let frames: FrameStatus[] = [];
  let stop = () => {};
  await new Promise((done) => {
    stop = watchFrames(tabId, (now) => {
      frames = now;
      if (now.length === 0 || now.some(({ isTop }) => isTop)) setTimeout(done, FRAMES_ANSWER_MS);
    });
  });
  stop();
  const top = frames.find(({ isTop }) => isTop);
  return top ? { ...top, covered: frames.reduce((sum, { covered }) => sum + covered, 0) } : null;
}
