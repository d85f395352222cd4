/** Keeps every text on a page checked, and every message held until then, while the page changes. */

import { LEFT_ALONE } from "../domain/cover";
import type { PostRule, SiteRule } from "../domain/sites/schema";
import type { Reading } from "../platform/page-api";
import { Batches } from "./batches";
import { sortChanges } from "./changes";
import { Checker, type CheckerEvents } from "./checker";
import { DeclaredRoots } from "./declared-roots";
import { Finder } from "./finder";
import { keepAwakeWhileVisible } from "./keep-awake";
import { Observer } from "./observer";
import { Posts } from "./posts";
import { Layout } from "./read/layout";
import { containerOf } from "./read/post";
import { missesMessages, readingOf } from "./reading";
import { Sightings, sightingOfText } from "./sightings";
import { Slicer, takeFirst } from "./slicer";
import { Texts } from "./texts";
import { Tooltips } from "./tooltips";
import { TrackedPost } from "./tracked-post";
import { placeOverlaysInView } from "./ui/overlay";
import type { Root } from "./veil/sheet";

const EARLY_MS = 1000;
const SWEEP_MS = 250;
/** On a page so large that a sweep is slow, sweeps are spaced to this many times their cost. */
const SWEEP_RESTS = 50;

export interface FeedEvents extends CheckerEvents {
  /** After each sweep of a page that has changed. */
  swept(reading: Reading): void;
}

export class Feed {
  readonly posts = new Posts();
  readonly layout: Layout;
  readonly checker: Checker;
  picking = false;
  private readonly observer: Observer;
  private readonly declaredRoots: DeclaredRoots;
  private readonly finder: Finder;
  private readonly sightings: Sightings;
  private readonly batches: Batches;
  private readonly texts: Texts;
  private readonly tooltips: Tooltips;
  private readonly slicer: Slicer;
  private readonly toRead = new Set<TrackedPost>();
  private readonly toDraw = new Set<TrackedPost>();
  private readonly rewritten = new Set<TrackedPost>();
  private readonly lifetime = new AbortController();
  private isEarly = true;
  private hasChanged = true;
  private sweepTimer: ReturnType<typeof setTimeout> | undefined;
  private sweepDelay = SWEEP_MS;

  /** A feed that `takesOver` from another hides again all that the other was hiding. */
  constructor(
    sites: SiteRule[],
    private readonly events: FeedEvents,
    takesOver: boolean,
  ) {
    const { signal } = this.lifetime;
    this.layout = new Layout(sites);
    this.checker = new Checker(events);
    this.sightings = new Sightings(this.layout, this.posts);
    this.batches = new Batches(this.posts, this.sightings, this.checker, (of) => this.redraw(of));
    this.texts = new Texts(this.checker, () => this.work());
    this.tooltips = new Tooltips(this.texts);
    this.observer = new Observer(this.layout.textSelectors, () => this.work());
    this.declaredRoots = new DeclaredRoots((hosts) => {
      this.finder.lookAtNew(hosts);
      this.work();
    }, signal);
    this.finder = new Finder(this.layout, this.posts, {
      post: (element, rule, onScreen) => this.track(element, rule, onScreen),
      // At once, as no style sheet holds it if the slice ends here.
      block: (element, onScreen) => this.update(this.track(element, null, onScreen)),
      tooltip: (element) => this.tooltips.check(element),
      shadowRoot: (root) => this.watch(root),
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
    addEventListener("DOMContentLoaded", endEarlyWait, { signal });
    if (window === top) keepAwakeWhileVisible(signal);
    this.watch(document);
    if (takesOver) this.finder.lookAtNew([document.documentElement]);
    this.finder.lookAtWholePage();
    this.work();
  }

  /** Starts judging, or judges everything again after a change of settings. */
  start(ownNames: string[]): void {
    const isFirst = this.sightings.ownNames === null;
    this.sightings.ownNames = ownNames;
    if (!isFirst) this.judgeAll();
    this.work();
  }

  judgeAll(): void {
    this.texts.forget();
    for (const post of this.posts.all()) this.judge(post);
    this.finder.lookAtWholePage();
  }

  setPicking(picking: boolean): void {
    this.picking = picking;
    this.redraw(this.posts.all());
  }

  /** Takes up, at once, a text that the user has pointed at. */
  pick(block: Element): TrackedPost {
    const post = this.track(block, null, true);
    post.isPicked = true;
    this.update(post);
    this.work();
    return post;
  }

  stop(): void {
    this.lifetime.abort();
    clearTimeout(this.sweepTimer);
    this.observer.stop();
    this.slicer.stop();
    this.finder.unconceal();
    this.tooltips.release(true);
    for (const post of this.posts.all()) this.drop(post);
  }

  private track(element: Element, rule: PostRule | null, onScreen: boolean): TrackedPost {
    let post = this.posts.at(element);
    if (post && rule && (post.rule !== rule || post.container !== containerOf(element, rule))) {
      this.drop(post);
      post = undefined;
    }
    if (!post) {
      post = new TrackedPost(element, rule, onScreen && !rule);
      this.posts.add(post);
    }
    this.toRead.add(post);
    return post;
  }

  private watch(root: Root): void {
    this.observer.watch(root);
    this.declaredRoots.note(root);
  }

  private note(records: MutationRecord[]): void {
    if (records.length === 0) return;
    this.hasChanged = true;
    this.layout.notePageChanged();
    const { added, touched, rewritten, retitled } = sortChanges(records, this.posts);
    this.finder.lookAtNew(added);
    for (const node of added) this.declaredRoots.note(node);
    for (const post of touched) this.toRead.add(post);
    for (const post of rewritten) this.rewritten.add(post);
    for (const element of retitled) this.tooltips.check(element);
    this.sweepSoon();
  }

  private redraw(posts: Iterable<TrackedPost>): void {
    for (const post of posts) this.toDraw.add(post);
    this.sweepSoon();
    this.work();
  }

  private work(): void {
    if (!this.lifetime.signal.aborted) this.slicer.run();
  }

  private catchUp(): void {
    this.note(this.observer.takeChanges());
    this.chooseMode();
  }

  private step(): boolean {
    const post = this.toRead.values().next().value ?? takeFirst(this.toDraw);
    if (!post) return this.finder.step();
    this.update(post);
    return true;
  }

  private update(post: TrackedPost): void {
    const isUnread = this.toRead.delete(post);
    if (!this.posts.has(post)) return;
    if (isUnread && post.element.isConnected) this.read(post);
    if (!post.element.isConnected || isFinishedWith(post)) this.drop(post);
    else post.draw(this.picking);
  }

  private read(post: TrackedPost): void {
    const isNews = post.read(this.layout);
    if (post.content?.name) this.track(post.content.name, null, true).isName = true;
    if (!isNews) return;
    this.judge(post);
    // The rows that take their sender's name from this one may have come before it.
    const side = post.rule?.authorFrom;
    const next = side && this.posts.beside(post, side === "earlier" ? "later" : "earlier");
    if (next?.content && !next.content.isSigned) this.toRead.add(next);
  }

  private judge(post: TrackedPost): void {
    const { content } = post;
    if (!content?.text) return;
    if (content.role !== "text") {
      this.batches.add(post);
      if (this.sightings.learnFrom(content)) this.judgeMessages();
      return;
    }
    this.batches.delete(post);
    const sighting = sightingOfText(content.text);
    post.sent = sighting;
    if (this.checker.isFailing) post.decision ??= LEFT_ALONE;
    this.texts.check(content.text, (decision) => {
      if (post.sent !== sighting) return;
      post.decision = decision ?? post.decision ?? LEFT_ALONE;
      this.toDraw.add(post);
      if (decision?.cover) this.sweepSoon();
    });
  }

  /** Hides what there was no time for, since a frame may now be drawn. */
  private settle(): void {
    this.chooseMode();
    for (const post of this.rewritten) if (this.toRead.has(post)) post.holdForNow();
    this.rewritten.clear();
    this.finder.concealUnread(this.declaredRoots.areLikely);
    const reactions = this.observer.takeReactions();
    this.note(reactions);
    if (reactions.length > 0) queueMicrotask(() => this.work());
    if (!this.sightings.ownNames) return;
    if (!this.mayYetFitRules()) {
      if (this.batches.isReady) this.lookForUser();
      void this.batches.send();
    }
    void this.texts.send();
  }

  /** A page's interface arrives before its posts, and should not be judged in their place. */
  private mayYetFitRules(): boolean {
    if (!this.layout.seeksMessages || !this.layout.isKnownSite) return false;
    return this.finder.hasNewNodesLeft() || (this.isEarly && document.readyState === "loading");
  }

  private chooseMode(): void {
    // Until hello, the background may hold newer rules, so whatever looks like a message is held.
    const seeks = !this.sightings.ownNames || missesMessages(this.layout, this.posts);
    if (seeks === this.layout.seeksMessages) return;
    this.layout.seeksMessages = seeks;
    if (seeks) this.finder.lookAtWholePage();
    else for (const post of this.posts.ofKind("unruled")) this.toRead.add(post);
    queueMicrotask(() => this.work());
  }

  /** Who they are changes what is theirs, and what is aimed at them. */
  private lookForUser(): void {
    if (!this.hasChanged) return;
    this.hasChanged = false;
    if (this.sightings.lookForUser()) this.judgeMessages();
  }

  private judgeMessages(): void {
    for (const post of this.posts.all()) if (post.sent?.role !== "text") this.judge(post);
  }

  private sweepSoon(): void {
    if (!this.lifetime.signal.aborted)
      this.sweepTimer ??= setTimeout(() => this.sweep(), this.sweepDelay);
  }

  /** Does what no single change points to. */
  private sweep(): void {
    const start = performance.now();
    this.sweepTimer = undefined;
    for (const post of this.posts.all()) {
      // A covered text that no rule knows may have gained an author, or rows like its own.
      const mayHaveGained = post.lacksHeader || (!post.rule && post.decision?.cover?.category);
      if (mayHaveGained || !post.element.isConnected) this.toRead.add(post);
      if (post.awaitsHeaderUntil === null) continue;
      if (Date.now() < post.awaitsHeaderUntil) this.sweepSoon();
      else this.stopAwaitingHeader(post);
    }
    this.finder.lookAtNew(this.observer.stragglers());
    this.tooltips.release(false);
    this.lookForUser();
    placeOverlaysInView();
    this.events.swept(readingOf(this.layout, this.posts));
    this.sweepDelay = Math.max(SWEEP_MS, SWEEP_RESTS * (performance.now() - start));
    this.work();
  }

  private stopAwaitingHeader(post: TrackedPost): void {
    post.awaitsHeaderUntil = null;
    if (post.sent?.maybeMine) this.judge(post);
  }

  private drop(post: TrackedPost): void {
    this.posts.delete(post);
    this.batches.delete(post);
    post.release();
  }
}

/** Harmless text that is no message is forgotten, and found again if it changes. */
function isFinishedWith({ rule, content, decision, isPicked }: TrackedPost): boolean {
  if (rule || isPicked || content?.role !== "text") return false;
  return decision !== null && !decision.cover && !decision.choice;
}
