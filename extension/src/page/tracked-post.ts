/** One element that holds a post's text, and how it is drawn. */

import type { Cover } from "../domain/cover";
import type { PostRule } from "../domain/sites/schema";
import { EDIT_BOX } from "./dom";
import type { Post } from "./post-shim";
import { wasJustSent } from "./read/just-sent";
import type { Layout } from "./read/layout";
import { type Content, containerOf, readPost } from "./read/post";
import { coverBar } from "./ui/cover-bar";
import { pickBar } from "./ui/pick-bar";
import { matchTheme } from "./ui/theme";
import { Overrides } from "./veil/overrides";
import { hideCopies, silence } from "./veil/silence";
import { STATE, type State, setState } from "./veil/state";

/** A change in any of these makes it another post, whatever was decided about the last. */
const IDENTITY = ["text", "handle", "displayName", "mine"] as const;

export class TrackedPost {
  container: Element;
  content: Content | null = null;
  /** As it was sent for judging. Null for the user's own and for empty posts, which never are. */
  sent: Post | null = null;
  /** Null when it needs no cover; undefined until that is known. */
  cover: Cover | null | undefined;
  justSent = false;
  /** The page's address when the post appeared. Sites keep earlier screens after navigating. */
  address = "";
  private shown = false;
  private bar: { element: HTMLElement; key: string } | null = null;
  private readonly overrides = new Overrides();

  /** `onScreen` text was there before Feedveil looked, so holding it would only make it blink. */
  constructor(
    readonly element: Element,
    readonly rule: PostRule | null,
    private onScreen: boolean,
  ) {
    this.container = containerOf(element, rule);
  }

  /** Reads the page again. True when the post has to be judged. */
  read(layout: Layout): boolean {
    const before = this.content;
    const now = readPost(this.element, this.rule, layout);
    if (before && IDENTITY.every((key) => before[key] === now[key])) {
      // The same words again under another link are another entry for the log.
      if (before.link === now.link) return false;
    } else {
      if (before) this.onScreen = false;
      this.justSent = wasJustSent(now.text);
      this.cover = now.text && !now.mine ? undefined : null;
      this.sent = null;
      this.shown = false;
      this.removeBar();
    }
    this.content = now;
    this.address = location.href;
    return Boolean(now.text) && !now.mine;
  }

  /** For text that has changed when there is no time to read it. The next `draw` decides. */
  holdForNow(): void {
    if (this.state() !== "covered") this.mark("held");
  }

  /** Safe to repeat: it also puts back whatever the page has undone. */
  draw(picking: boolean): void {
    this.drawBar(picking);
    const state = this.state();
    const wasSilenced = this.element.getAttribute(STATE) === "covered";
    const drawn = this.mark(state);
    if (state !== "covered" || (wasSilenced && drawn === "masked")) this.overrides.restore();
    if (drawn === "covered") silence(this.element, this.overrides);
    if (state === "covered") {
      hideCopies(this.content?.text ?? "", this.element, this.container, this.overrides);
    }
  }

  release(): void {
    this.element.removeAttribute(STATE);
    this.overrides.restore();
    this.removeBar();
  }

  /** A blur, or a hold, would take an edit box inside the element with it. */
  private mark(state: State): State {
    const hides = state === "held" || state === "covered";
    const drawn = hides && this.element.querySelector(EDIT_BOX) ? "masked" : state;
    setState(this.element, drawn);
    return drawn;
  }

  private state(): State {
    if (this.cover) return this.shown ? "shown" : "covered";
    return this.cover === null || this.onScreen ? "clear" : "held";
  }

  private drawBar(picking: boolean): void {
    const { cover, sent, element } = this;
    if (!sent || !(cover || picking)) {
      this.removeBar();
      return;
    }
    const key = JSON.stringify([cover, sent.link]);
    if (this.bar?.key !== key) {
      this.removeBar();
      const toggle = () => {
        this.shown = !this.shown;
        this.draw(picking);
        return this.shown;
      };
      this.shown = false;
      this.bar = { key, element: cover ? coverBar(sent, cover, toggle) : pickBar(sent) };
      matchTheme(this.bar.element, element);
    }
    // A slotted post's bar has to go into the same slot to be drawn at all.
    if (this.bar.element.slot !== element.slot) this.bar.element.slot = element.slot;
    if (element.previousElementSibling !== this.bar.element) element.before(this.bar.element);
  }

  private removeBar(): void {
    this.bar?.element.remove();
    this.bar = null;
  }
}
