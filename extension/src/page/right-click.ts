/** "Cover this" and "Save this" from the browser's context menu. */

import type { Notice } from "../platform/page-api";
import type { Feed } from "./feed";
import type { Post } from "./post-shim";
import { blockAround, readBlock } from "./read/generic";
import { act } from "./ui/act";
import { flashNotice } from "./ui/notice";

const NO_POST = "Feedveil found no post by someone else there. Right-click its words.";

export class RightClick {
  private target: Element | null = null;

  constructor(signal: AbortSignal) {
    const remember = (event: Event) => {
      if (event.isTrusted) this.target = event.composedPath()[0] as Element;
    };
    addEventListener("contextmenu", remember, { capture: true, passive: true, signal });
  }

  async act(feed: Feed | null, { action, selection }: Notice & { notice: "menu" }): Promise<void> {
    if (!feed) return flashNotice("Feedveil is off on this page.");
    const post = this.postIn(feed, action === "save" ? selection : null);
    if (!post) return flashNotice(NO_POST);
    if ((await act(action, post)) && action === "save")
      flashNotice("Saved in your Feedveil record.");
  }

  private postIn(feed: Feed, selection: string | null): Post | null {
    const known = this.target && feed.posts.around(this.target)[0];
    if (known) return known.sent;
    // No rule took this for a post, so it is taken up as generic mode would.
    const pieces = [...(this.target?.childNodes ?? [])];
    const block = pieces.map(blockAround).find(Boolean);
    const text = selection ?? (block && readBlock(block));
    if (block) feed.track(block, null, true);
    const unknown = { handle: null, displayName: null, link: null, postedAt: null };
    return text ? { text, ...unknown, aimed: false, echo: false } : null;
  }
}
