/** One element that holds a text: what was read from it, and what was decided about it. */

import { authorKey } from "../domain/author";
import { type Decision, LEFT_ALONE } from "../domain/cover";
import type { Sighting } from "../domain/sighting";
import type { PostRule } from "../domain/sites/schema";
import { EDIT_BOX } from "./dom";
import type { Content } from "./read/content";
import { wasJustSent } from "./read/just-sent";
import type { Layout } from "./read/layout";
import { containerOf, readPost } from "./read/post";
import type { Row } from "./read/repeats";
import { readText, wordsOf } from "./read/text";
import { plainText, readAsText, readUnruled } from "./read/unruled";
import { barFor } from "./ui/post-bars";
import { type State, Veil } from "./veil/veil";

const HEADER_WAIT_MS = 2000;

export class TrackedPost {
  readonly container: Element;
  content: Content | null = null;
  /** As it was last sent for judging. Null for the user's own and for empty posts. */
  sent: Sighting | null = null;
  /** Null until one is known. */
  decision: Decision | null = null;
  /** Its place among equal messages, where the site gives it no id. */
  row: Row | null = null;
  justSent = false;
  /** Until then it is not recorded without its header, as that may show it to be the user's own. */
  awaitsHeaderUntil: number | null = null;
  /** The page's address when the post appeared. Sites keep earlier screens after navigating. */
  address = "";
  /** It is a sender's name, however much it looks like a message. */
  isName = false;
  /** The user pointed at it, so it gets the buttons that only messages get otherwise. */
  isPicked = false;
  shown = false;
  private wasRewritten = false;
  private readonly veil: Veil;
  private readonly replacesText: boolean;

  /** `onScreen` text was there before Feedveil looked, so holding it would only make it blink. */
  constructor(
    readonly element: Element,
    readonly rule: PostRule | null,
    private readonly onScreen: boolean,
  ) {
    this.container = containerOf(element, rule);
    this.replacesText = !rule && replacesText(element);
    this.veil = new Veil(element, this.container);
  }

  get isInChat(): boolean {
    const { rule } = this;
    if (!rule) return this.content?.role === "message";
    return Boolean(rule.kind === "message" || rule.authorFrom || rule.live);
  }

  /** Another row should name its sender, and none on the page does. */
  get lacksHeader(): boolean {
    const { rule, content } = this;
    return !!rule?.authorFrom && !!content && !content.mine && authorKey(content.author) === null;
  }

  /** Reads the page again. True when there is something new to judge. */
  read(layout: Layout): boolean {
    const before = this.content;
    const now = this.readAfresh(layout);
    if (before && isSameMessage(before, now)) return this.update(before, now);

    if (before) this.wasRewritten = true;
    // Subtitles grow word by word, and must not show between two verdicts.
    const staysCovered = now.role === "text" && now.text && this.decision?.cover;
    if (!staysCovered) this.decision = now.text && !now.mine ? null : LEFT_ALONE;
    this.justSent = wasJustSent(now.text);
    this.sent = null;
    this.row = null;
    this.shown = false;
    this.content = now;
    this.address = location.href;
    this.awaitsHeaderUntil = this.lacksHeader ? now.seenAt + HEADER_WAIT_MS : null;
    return Boolean(now.text);
  }

  /** For text that has changed when there is no time to read it. The next `draw` decides. */
  holdForNow(): void {
    if (this.content?.role === "text" || this.state() === "covered") return;
    this.veil.mark("held", this.content?.apart ?? []);
  }

  /** Safe to repeat: it also puts back whatever the page has undone. */
  draw(picking: boolean): void {
    const { text = "", apart = [] } = this.content ?? {};
    this.veil.draw(this.state(), text, apart, barFor(this, picking));
  }

  release(): void {
    this.row = null;
    this.veil.remove();
  }

  private readAfresh(layout: Layout): Content {
    if (isDraft(this.element)) return plainText("");
    if (this.rule) return readPost(this.element, this.rule, layout);
    return (this.isName ? readAsText : readUnruled)(this.element, layout);
  }

  /** A header that scrolls away takes nothing with it, and one that arrives late adds its name. */
  private update(before: Content, now: Content): boolean {
    const lingers = this.address !== location.href && before.role === now.role;
    this.content = {
      ...now,
      author: authorKey(now.author) === null ? before.author : now.author,
      conversation: lingers ? before.conversation : now.conversation,
      seenAt: before.postedAt === now.postedAt ? before.seenAt : now.seenAt,
    };
    return Boolean(now.text) && factsOf(before) !== factsOf(this.content);
  }

  private state(): State | null {
    if (this.decision?.cover) return this.shown ? "shown" : "covered";
    if (!this.rule && this.content?.role !== "message") {
      const isFresh = !this.decision && !this.onScreen && !this.replacesText && !this.wasRewritten;
      return isFresh && this.content?.mayBeMessage ? "held" : null;
    }
    return this.decision || (this.onScreen && !this.wasRewritten) ? "clear" : "held";
  }
}

const hadText = new WeakSet<Element>();
const lastTextIn = new WeakMap<Node, Element>();

/** Whether other text stood here before, as with a subtitle. Holding this one would be a blink. */
function replacesText(element: Element): boolean {
  const parent = element.parentNode ?? element;
  const replaces = hadText.has(element) || lastTextIn.get(parent)?.isConnected === false;
  hadText.add(element);
  lastTextIn.set(parent, element);
  return replaces;
}

/** Otherwise it is another post, whatever was decided about the last. */
function isSameMessage(before: Content, now: Content): boolean {
  const agree = (one: string | null, other: string | null) => !one || !other || one === other;
  return (
    before.text === now.text &&
    (now.mine || !before.mine) &&
    agree(before.id, now.id) &&
    agree(authorKey(before.author), authorKey(now.author))
  );
}

/** A time such as "2h" changes by itself, so only its arrival is news. */
function factsOf({ role, author, mine, conversation, id, postedAt }: Content): string {
  return JSON.stringify([
    role,
    author,
    mine,
    conversation.id,
    !conversation.title,
    id,
    postedAt !== null,
  ]);
}

/** It has become an edit box, or copies what is typed in one, as a box that grows does. */
function isDraft(element: Element): boolean {
  if (element.closest(EDIT_BOX)) return true;
  const typed = element.querySelector("textarea")?.value;
  return !!typed && wordsOf(typed) === wordsOf(readText(element));
}
