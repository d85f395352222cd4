/** Sends posts to the background in batches, those on screen first. */

import type { Cover } from "../domain/cover";
import { ask } from "../platform/page-api";
import { persistently } from "./background";
import { type Post, sightingOf } from "./post-shim";
import { Audience } from "./read/audience";
import type { Layout } from "./read/layout";
import type { Content } from "./read/post";
import { takeFirst } from "./slicer";
import type { TrackedPost } from "./tracked-post";

/** Small enough that a post which has just come into view never waits long for its turn. */
const BATCH_POSTS = 32;
/** Each answer costs a frame, which is slow on a page with thousands of posts out of view. */
const BACKLOG_BATCH_POSTS = 128;
const BATCH_CHARACTERS = 50_000;

export interface JudgeEvents {
  judged(posts: TrackedPost[]): void;
  /** With the error when a batch fails, and with null when one succeeds. */
  health(failure: unknown): void;
  /** The page has shown who the user is, which changes what is theirs and what is aimed at them. */
  userChanged(): void;
}

export class Judge {
  /** Null until the background has said hello; nothing is sent before. */
  ownNames: string[] | null = null;
  private readonly waiting = new Map<Element, TrackedPost>();
  private readonly visible = new Set<Element>();
  private userNames: string[] = [];
  private failing = false;
  private busy = false;
  // Unlike measuring each post, this never forces the page to be laid out.
  private readonly viewport = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && this.waiting.has(target)) this.visible.add(target);
    }
  });

  constructor(
    private readonly layout: Layout,
    private readonly events: JudgeEvents,
  ) {}

  add(post: TrackedPost): void {
    this.waiting.set(post.element, post);
    // The user has been told, and a background that hangs must not hold up every post.
    if (this.failing) post.cover ??= null;
    if (this.waiting.size > BATCH_POSTS) this.viewport.observe(post.element);
  }

  delete({ element }: TrackedPost): void {
    this.waiting.delete(element);
    this.visible.delete(element);
    this.viewport.unobserve(element);
  }

  /** The page can show who the user is after its posts, or only while a menu is open. */
  checkUser(): void {
    const names = this.layout.userNames();
    if (names.length === 0 || String(names) === String(this.userNames)) return;
    this.userNames = names;
    this.events.userChanged();
  }

  async sendBatch(): Promise<void> {
    if (this.busy || !this.ownNames || this.waiting.size === 0) return;
    this.busy = true;
    this.checkUser();
    const audience = new Audience(this.layout, this.userNames, this.ownNames);
    const batch = this.takeBatch().map((post) => ({
      post,
      content: post.content,
      sent: post.content && describe(post, post.content, audience),
    }));
    const posts = batch.flatMap(({ sent }) => sent ?? []);
    const covers = await this.ask(posts);
    const coverOf = new Map(posts.map((sent, index) => [sent, covers?.[index] ?? null]));
    for (const { post, content, sent } of batch) {
      if (post.content !== content) continue;
      post.sent = sent;
      // A failure releases what is held, but takes no cover off.
      post.cover = sent && (covers ? coverOf.get(sent) : (post.cover ?? null));
    }
    this.busy = false;
    const released = this.failing ? [...this.waiting.values()] : [];
    for (const post of released) post.cover ??= null;
    this.events.judged([...batch.map(({ post }) => post), ...released]);
  }

  private async ask(posts: Post[]): Promise<(Cover | null)[] | null> {
    if (posts.length === 0) return [];
    try {
      const covers = (
        await persistently(() => ask("judge", { sightings: posts.map(sightingOf) }))
      ).map(({ cover }) => cover);
      this.failing = false;
      this.events.health(null);
      return covers;
    } catch (failure) {
      this.failing = true;
      this.events.health(failure);
      return null;
    }
  }

  private takeBatch(): TrackedPost[] {
    const batch: TrackedPost[] = [];
    const inOrder = this.waiting.keys();
    const size = this.visible.size > 0 ? BATCH_POSTS : BACKLOG_BATCH_POSTS;
    let characters = 0;
    while (batch.length < size && characters < BATCH_CHARACTERS) {
      const element = takeFirst(this.visible) ?? inOrder.next().value;
      const post = element && this.waiting.get(element);
      if (!post) break;
      this.delete(post);
      batch.push(post);
      characters += post.content?.text.length ?? 0;
    }
    return batch;
  }
}

/** Null for the user's own post, which never leaves the page. */
function describe(post: TrackedPost, content: Content, audience: Audience): Post | null {
  if (!content.text || audience.wrote(content, post.rule)) return null;
  if (post.justSent && audience.mayHaveWritten(content, post.rule)) return null;
  const { mine: _, ...fields } = content;
  // A post that lingers from another screen is not on whatever the user has opened since.
  const lingers = post.address !== location.href;
  const aimed =
    lingers && post.sent ? post.sent.aimed : audience.isAimedAt(content, post.container, post.rule);
  return {
    ...fields,
    aimed,
    ...(audience.mayRepeatUser(post.container, post.rule) && { maybeMine: true }),
  };
}
