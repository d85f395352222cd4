/** Protects one frame: gives its feed the rules and settings, and passes on notices. */

import { browser } from "wxt/browser";
import { PACKAGED_RULES, rulesFor } from "../domain/sites/packaged";
import { isSame } from "../domain/sites/same";
import type { SiteRule } from "../domain/sites/schema";
import { ask, type Notice } from "../platform/page-api";
import { persistently } from "./background";
import { frameHost } from "./dom";
import { Feed, type FeedEvents } from "./feed";
import { judgeNotifications } from "./notifications";
import { Pointing } from "./pointing";
import { watchSending } from "./read/just-sent";
import { Status } from "./status";
import { canRun } from "./valid-selectors";
import { Warnings } from "./warnings";

export class Guard {
  private feed: Feed | null = null;
  private readonly warnings = new Warnings();
  private greetings = 0;
  private readonly lifetime = new AbortController();
  private readonly pointing = new Pointing(() => this.feed, this.lifetime.signal);
  private readonly status = new Status(() => ({
    state: this.feed ? (this.warnings.failing ? "failing" : "on") : "off",
    reading: this.warnings.reading,
    covered: [...(this.feed?.posts.all() ?? [])].filter((post) => post.decision?.cover).length,
  }));

  constructor() {
    const { signal } = this.lifetime;
    this.feedFor(packagedRules());
    watchSending(signal);
    // A page back from the browser's cache has missed every notice.
    addEventListener("pageshow", ({ persisted }) => persisted && this.greet(), { signal });
    judgeNotifications(() => this.feed?.checker, signal);
    browser.runtime.onMessage.addListener((notice: Notice) => this.hear(notice));
    void this.greet();
  }

  stop(): void {
    this.lifetime.abort();
    this.release();
  }

  private async greet(): Promise<void> {
    const greeting = ++this.greetings;
    try {
      const { active, rules, ownNames } = await persistently(() => ask("hello"));
      if (greeting !== this.greetings) return;
      // A selector that throws would leave every post held.
      if (active) this.feedFor(canRun(rules) ? rules : packagedRules()).start(ownNames);
      else this.release();
    } catch (failure) {
      // Judging needs no hello, and says for itself whether it works.
      this.feed?.start([]);
      this.noteHealth(failure);
    }
  }

  private feedFor(rules: SiteRule[]): Feed {
    if (this.feed && isSame(this.feed.layout.sites, rules)) return this.feed;
    const events: FeedEvents = {
      health: (failure) => this.noteHealth(failure),
      otherLanguage: () => void this.warnings.noteOtherLanguage(),
      swept: (reading) => {
        this.warnings.noteReading(reading);
        this.status.report();
      },
    };
    this.feed?.stop();
    this.feed = new Feed(rules, events, this.feed !== null);
    return this.feed;
  }

  private release(): void {
    this.feed?.stop();
    this.feed = null;
    this.warnings.reset();
    this.status.report();
  }

  private hear(notice: Notice): void {
    if (notice.notice === "refresh") void this.greet();
    if (notice.notice === "pick") this.pointing.setPicking();
    if (notice.notice === "menu") void this.pointing.actFromMenu(notice);
  }

  private noteHealth(failure: unknown): void {
    if (!this.feed) return;
    const recovered = this.warnings.failing && failure === null;
    this.warnings.noteFailing(failure !== null);
    if (recovered) this.feed.judgeAll();
  }
}

function packagedRules(): SiteRule[] {
  return rulesFor(PACKAGED_RULES, frameHost());
}
