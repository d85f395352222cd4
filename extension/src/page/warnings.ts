/** Tells the user when they are not protected. */

import { ask, type Reading } from "../platform/page-api";
import { isOrphaned } from "./background";
import { hideNotice, showNotice } from "./ui/notice";

/** A page that is slow to load has no posts for a while either. */
const UNRECOGNISED_AFTER_MS = 4000;

const FAILED = "You are not protected here: Feedveil could not check these posts.";
const ORPHANED = "You are not protected here: Feedveil was turned off or updated. Reload the page.";
const UNRECOGNISED =
  "You are not fully protected here: Feedveil does not recognise this page. " +
  "It still checks the text, but may miss posts and cannot tell who wrote them.";

export class Warnings {
  failing = false;
  reading: Reading = "generic";
  private latest: Reading | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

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
