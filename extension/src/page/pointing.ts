/** "Cover this" and "Save this" on a text that the user points at: by its menu, or by picking it. */

import type { Notice } from "../platform/page-api";
import type { Feed } from "./feed";
import { blockAround } from "./read/blocks";
import { sightingOfText } from "./sightings";
import type { TrackedPost } from "./tracked-post";
import { act } from "./ui/act";
import { flashNotice, hideNotice, showNotice } from "./ui/notice";
import { isWidget } from "./ui/widget";

const NO_POST = "Feedveil found no words by someone else there. Point at the words themselves.";
const PICKING = "Choose what to cover or save. If it has no buttons, tap its words.";

export class Pointing {
  private target: Element | null = null;

  constructor(
    private readonly currentFeed: () => Feed | null,
    signal: AbortSignal,
  ) {
    const options = { capture: true, signal };
    addEventListener("contextmenu", (event) => this.remember(event), options);
    addEventListener("click", (event) => this.pickTapped(event), options);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.setPicking(false), {
      signal,
    });
  }

  setPicking(picking = !this.currentFeed()?.picking): void {
    const feed = this.currentFeed();
    if (!feed || feed.picking === picking) return;
    feed.setPicking(picking);
    if (!picking) hideNotice(PICKING);
    else if (window === top) showNotice(PICKING, "Done", () => this.setPicking(false));
  }

  async actFromMenu({ action, selection }: Notice & { notice: "menu" }): Promise<void> {
    const feed = this.currentFeed();
    if (!feed) return flashNotice("Feedveil is off on this page.");
    const post = this.postAtTarget(feed);
    const isMessage = post && post.content?.role !== "text";
    const selected = action === "save" && !isMessage && selection;
    const sighting = selected ? sightingOfText(selected) : post?.sent;
    if (!sighting) return flashNotice(NO_POST);
    if (action === "cover" && post?.decision?.cover) {
      post.shown = false;
      return post.draw(feed.picking);
    }
    if ((await act({ action, sighting })) && action === "save") {
      flashNotice("Saved in your Feedveil record.");
    }
  }

  private remember(event: Event): void {
    if (event.isTrusted) this.target = event.composedPath()[0] as Element;
  }

  private pickTapped(event: Event): void {
    const feed = this.currentFeed();
    if (!feed?.picking || !event.isTrusted || isWidget(event.composedPath()[0] as Node)) return;
    this.remember(event);
    if (!this.postAtTarget(feed)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** The text itself, where there is one; otherwise the post in whose row the user pointed. */
  private postAtTarget(feed: Feed): TrackedPost | undefined {
    const { target } = this;
    if (!target) return;
    const [near] = feed.posts.around(target);
    const isIn = (element: Element) => element.contains(target);
    if (near && isIn(near.element) && !near.content?.apart.some(isIn)) return near;
    const blocks = [target, ...target.childNodes].map((node) => blockAround(node, feed.layout));
    const block = blocks.find(Boolean);
    return block ? feed.pick(block) : near;
  }
}
