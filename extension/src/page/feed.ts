/** Keeps every post on a page held, judged and drawn while the page changes under it. */

import type { PostRule, SiteRule } from "../domain/sites/schema";
import type { Reading } from "../platform/page-api";
import { Judge } from "./batches";
import { sortChanges } from "./changes";
import { DeclaredRoots } from "./declared-roots";
import { Finder } from "./finder";
import { keepAwakeWhileVisible } from "./keep-awake";
import { Watcher } from "./observer";
import { Posts } from "./posts";
import { Layout } from "./read/layout";
import { containerOf } from "./read/post";
import { readingOf } from "./reading";
import { Slicer, takeFirst } from "./slicer";
import { TrackedPost } from "./tracked-post";
import type { Root } from "./veil/sheet";

const EARLY_MS = 1000;
const SWEEP_MS = 250;
/** On a page so large that a sweep is slow, sweeps are spaced to this many times their cost. */
const SWEEP_RESTS = 50;

export interface FeedEvents {
  health(failure: unknown): void;
  reading(reading: Reading): void;
}

export class Feed {
  readonly posts = new Posts();
  readonly layout: Layout;
  private readonly watcher: Watcher;
  private readonly declaredRoots: DeclaredRoots;
  private readonly finder: Finder;
  private readonly judge: Judge;
  private readonly slicer: Slicer;
  private readonly toRead = new Set<TrackedPost>();
  private readonly toDraw = new Set<TrackedPost>();
  private readonly rewritten = new Set<TrackedPost>();
  private picking = false;
  private readonly lifetime = new AbortController();
  private isEarly = true;
  private sweepTimer: ReturnType<typeof setTimeout> | undefined;
  private sweepDelay = SWEEP_MS;

  /** A feed that `takesOver` from another hides again all that the other was hiding. */
  constructor(
    sites: SiteRule[],
    private readonly events: FeedEvents,
    takesOver: boolean,
  ) {
    this.layout = new Layout(sites);
    this.watcher = new Watcher(this.layout.textSelectors, () => this.work());
    this.declaredRoots = new DeclaredRoots((hosts) => {
      this.finder.lookAtNew(hosts);
      this.work();
    }, this.lifetime.signal);
    this.finder = new Finder(this.layout, {
      post: (element, rule, onScreen) => this.track(element, rule, onScreen),
      shadowRoot: (root) => this.watch(root),
    });
    this.judge = new Judge(this.layout, {
      judged: (posts) => this.redraw(posts),
      health: events.health,
      userChanged: () => this.judgeAll(),
    });
    this.slicer = new Slicer({
      beforeStarting: () => this.catchUp(),
      step: () => this.step(),
      beforeYielding: () => this.settle(),
    });
    const endEarlyWait = () => {
      this.isEarly = false;
      this.work();
    };
    setTimeout(endEarlyWait, EARLY_MS);
    addEventListener("DOMContentLoaded", endEarlyWait, { signal: this.lifetime.signal });
    if (window === top) keepAwakeWhileVisible(this.lifetime.signal);
    this.watch(document);
    if (takesOver) this.finder.lookAtNew([document.documentElement]);
    this.finder.lookAtWholePage();
    this.work();
  }

  /** Starts judging, or judges every post again after a change of settings. */
  start(ownNames: string[]): void {
    this.judge.ownNames = ownNames;
    this.judgeAll();
    this.work();
  }

  judgeAll(): void {
    for (const post of this.posts.all()) if (post.content?.text) this.judge.add(post);
  }

  togglePicking(picking = !this.picking): void {
    if (picking === this.picking) return;
    this.picking = picking;
    this.redraw(this.posts.all());
  }

  track(element: Element, rule: PostRule | null, onScreen: boolean): TrackedPost {
    let post = this.posts.at(element);
    if (post && rule && (post.rule !== rule || post.container !== containerOf(element, rule))) {
      this.drop(post);
      post = undefined;
    }
    if (!post) {
      post = new TrackedPost(element, rule, onScreen && !rule);
      this.posts.add(post);
      post.draw(this.picking);
    }
    this.toRead.add(post);
    return post;
  }

  stop(): void {
    this.lifetime.abort();
    clearTimeout(this.sweepTimer);
    this.watcher.stop();
    this.slicer.stop();
    this.finder.unconceal();
    for (const post of this.posts.all()) this.drop(post);
  }

  private watch(root: Root): void {
    this.watcher.watch(root);
    this.declaredRoots.note(root);
  }

  private note(records: MutationRecord[]): void {
    if (records.length === 0) return;
    const { added, touched, rewritten } = sortChanges(records, this.posts);
    this.finder.lookAtNew(added);
    for (const node of added) this.declaredRoots.note(node);
    for (const post of touched) this.toRead.add(post);
    for (const post of rewritten) this.rewritten.add(post);
    this.sweepTimer ??= setTimeout(() => this.sweep(), this.sweepDelay);
  }

  private redraw(posts: Iterable<TrackedPost>): void {
    for (const post of posts) this.toDraw.add(post);
    this.work();
  }

  private work(): void {
    if (!this.lifetime.signal.aborted) this.slicer.run();
  }

  private catchUp(): void {
    this.note(this.watcher.takeChanges());
    this.chooseMode();
  }

  private step(): boolean {
    const unread = takeFirst(this.toRead);
    const post = unread ?? takeFirst(this.toDraw);
    if (!post) return this.finder.step();
    if (!this.posts.has(post)) return true;
    if (!post.element.isConnected) {
      this.drop(post);
    } else {
      if (unread && post.read(this.layout)) this.judge.add(post);
      post.draw(this.picking);
    }
    return true;
  }

  /** Hides what there was no time for, since a frame may now be drawn. */
  private settle(): void {
    this.chooseMode();
    for (const post of this.rewritten) if (this.toRead.has(post)) post.holdForNow();
    this.rewritten.clear();
    this.finder.concealUnread(this.declaredRoots.areLikely);
    const reactions = this.watcher.takeReactions();
    this.note(reactions);
    if (reactions.length > 0) queueMicrotask(() => this.work());
    if (!this.mayYetFitRules()) void this.judge.sendBatch();
  }

  /** A page's interface arrives before its posts, and should not be judged in their place. */
  private mayYetFitRules(): boolean {
    if (!this.finder.generic || this.layout.namedSites.length === 0) return false;
    return this.finder.hasNewNodesLeft() || (this.isEarly && document.readyState === "loading");
  }

  private chooseMode(): void {
    // Until hello, the background may hold newer rules, so all new text is held.
    const reading = this.judge.ownNames ? readingOf(this.layout, this.posts) : "generic";
    const generic = reading !== "rules";
    if (this.judge.ownNames) this.events.reading(reading);
    if (generic === this.finder.generic) return;
    this.finder.generic = generic;
    if (generic) this.finder.lookAtWholePage();
    else for (const post of this.posts.ofKind("generic")) if (!post.cover) this.drop(post);
  }

  private sweep(): void {
    const start = performance.now();
    this.sweepTimer = undefined;
    for (const post of this.posts.all()) if (!post.element.isConnected) this.toRead.add(post);
    this.finder.lookAtNew(this.watcher.stragglers());
    this.judge.checkUser();
    this.sweepDelay = Math.max(SWEEP_MS, SWEEP_RESTS * (performance.now() - start));
    this.work();
  }

  private drop(post: TrackedPost): void {
    this.posts.delete(post);
    this.judge.delete(post);
    post.release();
  }
}
