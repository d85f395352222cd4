/** Sends messages to the background in batches, those on screen first. */

import { authorKey } from "../domain/author";
import { LEFT_ALONE } from "../domain/cover";
import type { Sighting } from "../domain/sighting";
import type { Answer, Checker } from "./checker";
import type { Posts } from "./posts";
import type { Sightings } from "./sightings";
import { takeFirst } from "./slicer";
import type { TrackedPost } from "./tracked-post";

/** Small enough that a post which has just come into view never waits long for its turn. */
const BATCH_POSTS = 32;
/** Each answer costs a frame, which is slow on a page with thousands of posts out of view. */
const BACKLOG_BATCH_POSTS = 96;
const BATCH_CHARACTERS = 50_000;
/** An attack can be split over this many more messages, on either side of one. */
const NEIGHBOURS = 4;
/** Batches that may wait for the second look before the backlog has to wait too. */
const MAX_UNFINISHED = 2;

interface Item {
  post: TrackedPost;
  sighting: Sighting;
  follows: boolean;
  /** It was judged before, and goes along because its sender's next words may change its sense. */
  isContext: boolean;
}

export class Batches {
  private readonly waiting = new Map<Element, TrackedPost>();
  private readonly visible = new Set<Element>();
  private busy = false;
  private unfinished = 0;
  // Unlike measuring each post, this never forces the page to be laid out.
  private readonly viewport = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && this.waiting.has(target)) this.visible.add(target);
    }
    if (this.visible.size > 0) this.onDecided([]);
  });

  constructor(
    private readonly posts: Posts,
    private readonly sightings: Sightings,
    private readonly checker: Checker,
    private readonly onDecided: (posts: TrackedPost[]) => void,
  ) {}

  add(post: TrackedPost): void {
    this.waiting.set(post.element, post);
    // The user has been told, and a background that hangs must not hold up every post.
    if (this.checker.isFailing) post.decision ??= LEFT_ALONE;
    if (this.waiting.size > BATCH_POSTS) this.viewport.observe(post.element);
  }

  delete({ element }: TrackedPost): void {
    this.waiting.delete(element);
    this.visible.delete(element);
    this.viewport.unobserve(element);
  }

  get isReady(): boolean {
    if (this.busy || this.waiting.size === 0) return false;
    return !this.isBacklog || this.unfinished < MAX_UNFINISHED;
  }

  private get isBacklog(): boolean {
    return this.visible.size === 0 && this.waiting.size > BATCH_POSTS;
  }

  async send(): Promise<void> {
    if (!this.isReady) return;
    this.busy = true;
    const { items, own } = this.takeBatch(this.isBacklog ? BACKLOG_BATCH_POSTS : BATCH_POSTS);
    if (own.length > 0) queueMicrotask(() => this.onDecided(own));
    const sightings = items.map(({ sighting, follows }) => ({ ...sighting, follows }));
    let answered = 0;
    await this.checker.check(sightings, (answers) => {
      if (answered++ > 0) this.unfinished--;
      else this.busy = false;
      if (answers.includes(undefined)) this.unfinished++;
      this.apply(items, answers);
    });
  }

  /** A failure releases what is held, but takes no cover off. */
  private apply(items: Item[], answers: Answer[]): void {
    const hasFailed = answers.includes(null);
    const changed = hasFailed ? [...items.map(({ post }) => post), ...this.waiting.values()] : [];
    for (const post of changed) post.decision ??= LEFT_ALONE;
    for (const [index, { post, sighting, isContext }] of items.entries()) {
      const decision = answers[index];
      if (decision?.cover?.reason === "bullying") this.sightings.noteFlagged(sighting);
      if (!decision || post.sent !== sighting) continue;
      // It lacks some of its own neighbours here, so this verdict can only add a cover.
      if (isContext && (post.decision?.cover || !decision.cover)) continue;
      post.decision = decision;
      changed.push(post);
    }
    this.onDecided(changed);
  }

  private takeBatch(size: number): { items: Item[]; own: TrackedPost[] } {
    const audience = this.sightings.audience();
    const items: Item[] = [];
    const own: TrackedPost[] = [];
    const inOrder = this.waiting.keys();
    let characters = 0;
    while (items.length + own.length < size && characters < BATCH_CHARACTERS) {
      const element = takeFirst(this.visible) ?? inOrder.next().value;
      const next = element && this.waiting.get(element);
      if (!next) break;
      let follows = false;
      for (const post of this.runAround(next, size)) {
        const isContext = !this.waiting.has(post.element);
        if (!isContext) {
          this.delete(post);
          post.sent = post.content && this.sightings.of(post, post.content, audience);
        }
        const sighting = post.sent;
        if (sighting) items.push({ post, sighting, follows, isContext });
        else if (!isContext) own.push(post);
        follows = sighting !== null;
        characters += sighting?.message.text.length ?? 0;
      }
    }
    for (const post of own) post.decision = LEFT_ALONE;
    return { items, own };
  }

  /** One sender's unbroken messages around this one: all that wait, and a few more each side. */
  private runAround(post: TrackedPost, limit: number): TrackedPost[] {
    const along = (side: "earlier" | "later") => {
      const found: TrackedPost[] = [];
      let spare = NEIGHBOURS;
      let other = this.posts.beside(post, side);
      while (other && isSameSender(post, other) && found.length < limit / 2) {
        if (this.waiting.has(other.element)) spare = NEIGHBOURS;
        else if (spare-- === 0) break;
        found.push(other);
        other = this.posts.beside(other, side);
      }
      return found;
    };
    if (!post.isInChat || !isSameSender(post, post)) return [post];
    return [...along("earlier").reverse(), post, ...along("later")];
  }
}

/** In a private chat that names nobody, all that is not the user's own is taken as one person's. */
function isSameSender(one: TrackedPost, other: TrackedPost): boolean {
  if (!one.content || !other.content || one.content.mine || other.content.mine) return false;
  const sender = authorKey(one.content.author);
  return sender === authorKey(other.content.author) && (!!sender || one.rule?.kind === "message");
}
