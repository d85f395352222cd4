/** Judges the desktop notifications that the page raises, before they show. */

import { CATEGORIES, isGrave } from "../domain/categories";
import type { Cover } from "../domain/cover";
import { UNKNOWN_AUTHOR } from "../domain/message";
import type { Checker } from "./checker";
import {
  NOTIFICATION_ANSWERED,
  NOTIFICATION_ASKED,
  type NotificationSignal,
  type Wording,
} from "./notification-signals";
import { sightingOfText } from "./sightings";

export function judgeNotifications(currentChecker: () => Checker | undefined, signal: AbortSignal) {
  const answer = async (event: Event) => {
    const checker = currentChecker();
    const asked: NotificationSignal = JSON.parse((event as CustomEvent<string>).detail);
    if (!checker || !asked.wording) return;
    event.preventDefault();
    const wording = await replacementFor(asked.wording, checker);
    const detail = JSON.stringify({ serial: asked.serial, wording });
    document.dispatchEvent(new CustomEvent(NOTIFICATION_ANSWERED, { detail }));
  };
  document.addEventListener(NOTIFICATION_ASKED, answer, { signal });
}

/** It is recorded when its chat is opened, where the page says who wrote it. */
async function replacementFor({ title, body }: Wording, checker: Checker): Promise<Wording | null> {
  // A chat's notification has its sender's name as its title.
  const sender = { ...UNKNOWN_AUTHOR, name: String(title) || null };
  const sightings = [sightingOfText(String(title)), sightingOfText(String(body), sender)];
  const [ofTitle, ofBody] = (await checker.judge(sightings)) ?? [];
  const cover = ofBody?.cover ?? ofTitle?.cover;
  return cover ? { title: ofTitle?.cover ? "Feedveil" : title, body: noticeOf(cover) } : null;
}

function noticeOf({ category }: Cover): string {
  if (!category || !isGrave(category)) return "Feedveil covered this message.";
  return `Feedveil covered this message. ${CATEGORIES[category].why} Open it to get help.`;
}
