/** Tells the user when they are not protected. */

import { ask, type Reading } from "../platform/page-api";
import { isOrphaned } from "./background";
import { hideNotice, showNotice } from "./ui/notice";

/** A page that is slow to load has no posts for a while either. */
const UNRECOGNISED_AFTER_MS = 4000;

const FAILED = "You are not protected here: Feedveil could not check these posts.";
const ORPHANED = "You are not protected here: Feedveil was turned off or updated. Reload the page.";
const UNRECOGNISED =
  "Feedveil does not recognise this page. It still covers bullying here, " +
  "but cannot tell who wrote it or whether it was aimed at you.";
const OTHER_LANGUAGE =
  "Some messages here are not in English. Feedveil cannot check those, " +
  "so you are not protected from them.";

export class Warnings {
  failing = false;
  reading: Reading = "rules";
  private latest: Reading | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private hasMetOtherLanguage = false;

  noteFailing(failing: boolean): void {
    if (failing === this.failing) return;
    this.failing = failing;
    if (failing) showNotice(isOrphaned() ? ORPHANED : FAILED);
    else hideNotice(FAILED);
  }

  noteReading(reading: Reading): void {
    if (reading === this.latest) return;
    this.latest = reading;
    clearTimeout(this.timer);
    if (reading !== "unrecognised") this.report(reading);
    else this.timer = setTimeout(() => this.report(reading), UNRECOGNISED_AFTER_MS);
  }

  /** It is said once for each site, so it waits until the page is in view. */
  async noteOtherLanguage(): Promise<void> {
    if (this.hasMetOtherLanguage) return;
    this.hasMetOtherLanguage = true;
    while (document.hidden) {
      await new Promise((resume) => addEventListener("visibilitychange", resume, { once: true }));
    }
    if (await ask("firstTime", { notice: "language" }).catch(() => true))
      showNotice(OTHER_LANGUAGE);
  }

  reset(): void {
    clearTimeout(this.timer);
    this.failing = false;
    this.latest = null;
    hideNotice();
  }

  private report(reading: Reading): void {
    this.reading = reading;
    if (reading !== "unrecognised") hideNotice(UNRECOGNISED);
    else if (!this.failing) showNotice(UNRECOGNISED);
    // This only marks the toolbar icon; a background that is down shows itself in judging.
    if (window === top) ask("reading", { reading }).catch(() => {});
  }
}
