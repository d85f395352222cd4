/** What the popup knows of the page that it was opened over, kept up to date. */

import { useEffect, useState } from "preact/hooks";
import { browser } from "wxt/browser";
import { askBackground } from "../../platform/app-api";
import { type FrameStatus, watchFrames } from "../../platform/frame-status";
import { originOf } from "../../platform/site-access";
import type { Place, Tab } from "./popup-state";

/** A frame that loads or is protected later is not on the old connection. */
const LOOK_AGAIN_MS = 700;

/** Undefined until it is known, and null over anything but a web page. */
export function useTab(): Tab | null | undefined {
  const [tab, setTab] = useState<Tab | null>();
  useEffect(() => {
    let stop = () => {};
    let heard: FrameStatus[] = [];
    let latest = 0;
    const look = async () => {
      const [{ id, url } = {}] = await browser.tabs.query({ active: true, currentWindow: true });
      const address = URL.parse(url ?? "");
      stop();
      if (id === undefined || !address || !/^https?:$/.test(address.protocol)) return setTab(null);
      // Frames answer one by one. Their last answers stand meanwhile, so that the count is steady.
      const before = heard;
      stop = watchFrames(id, async (now) => {
        heard = now;
        const turn = ++latest;
        const isAwaited = (old: FrameStatus) => !now.some(({ frame }) => frame === old.frame);
        const frames = now.length > 0 ? [...now, ...before.filter(isAwaited)] : [];
        const found = await describe(id, address.hostname, frames);
        if (turn === latest) setTab(found);
      });
    };
    void look();
    const timer = setInterval(look, LOOK_AGAIN_MS);
    return () => {
      clearInterval(timer);
      stop();
    };
  }, []);
  return tab;
}

async function describe(id: number, host: string, frames: FrameStatus[]): Promise<Tab> {
  const hosts = new Set(frames.flatMap(({ otherHosts }) => otherHosts));
  const [place, embedded] = await Promise.all([
    placeOf(host),
    Promise.all([...hosts].map(placeOf)),
  ]);
  return { id, ...place, frames, embedded };
}

async function placeOf(host: string): Promise<Place> {
  const site = await askBackground("siteOf", { host });
  return {
    site,
    isAllowed: await browser.permissions.contains({ origins: [originOf(site, host)] }),
  };
}
