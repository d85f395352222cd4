/** Tells the popup, for as long as it is open, how things stand in this frame. */

import { type Browser, browser } from "wxt/browser";
import { type FrameStatus, STATUS_PORT } from "../platform/frame-status";

/** A smaller frame is a button or a counter, and holds no comments. */
const SMALLEST_FRAME_PX = 60;

export class Status {
  private readonly frame = Math.random();
  private readonly ports = new Set<Browser.runtime.Port>();

  constructor(private readonly read: () => Pick<FrameStatus, "state" | "reading" | "covered">) {
    browser.runtime.onConnect.addListener((port) => {
      if (port.name !== STATUS_PORT) return;
      this.ports.add(port);
      port.onDisconnect.addListener(() => this.ports.delete(port));
      this.report();
    });
  }

  report(): void {
    if (this.ports.size === 0) return;
    const status: FrameStatus = {
      frame: this.frame,
      isTop: window === top,
      host: location.hostname,
      ...this.read(),
      otherHosts: otherHosts(),
    };
    for (const port of this.ports) port.postMessage(status);
  }
}

/** The hosts of the frames in this one, the largest first. */
function otherHosts(): string[] {
  const hosts = [...document.querySelectorAll("iframe")]
    .filter((frame) => Math.min(frame.offsetWidth, frame.offsetHeight) >= SMALLEST_FRAME_PX)
    .sort((a, b) => b.offsetWidth * b.offsetHeight - a.offsetWidth * a.offsetHeight)
    .map((frame) => URL.parse(frame.src))
    .flatMap((url) => (url && /^https?:$/.test(url.protocol) ? url.hostname : []));
  return [...new Set(hosts)].filter((host) => host !== location.hostname);
}
