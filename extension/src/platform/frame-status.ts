/** How the popup learns what is happening in a tab: each frame answers on one shared port. */

import { browser } from "wxt/browser";
import type { Reading } from "./page-api";

export const STATUS_PORT = "status";

export interface FrameStatus {
  /** Tells this frame's reports from the others'. */
  frame: number;
  isTop: boolean;
  host: string;
  state: "on" | "off" | "failing";
  reading: Reading;
  covered: number;
  /** The hosts of the frames inside it. One that sends no status of its own is not protected. */
  otherHosts: string[];
}

/**
 * Calls back with every frame's status whenever one reports, and with none if no content script
 * runs in the tab. Returns the function that stops it.
 */
export function watchFrames(tabId: number, onChange: (frames: FrameStatus[]) => void): () => void {
  const frames = new Map<number, FrameStatus>();
  const port = browser.tabs.connect(tabId, { name: STATUS_PORT });
  port.onMessage.addListener((status: FrameStatus) => {
    onChange([...frames.set(status.frame, status).values()]);
  });
  port.onDisconnect.addListener(() => {
    // Reading it tells Chromium that a tab with no listener was expected.
    void browser.runtime.lastError;
    onChange([]);
  });
  return () => port.disconnect();
}
