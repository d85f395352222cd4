/** Reads what the first release stored, when a post had no conversation and no id of its own. */

import type { Category } from "./categories";
import type { Choice } from "./cover";
import { type Entry, newEntry } from "./entry";
import { exactTime, type Message, permalinkOf, UNKNOWN_CONVERSATION } from "./message";
import { PACKAGED_RULES } from "./sites";

interface FormerPost {
  text: string;
  site: string;
  handle: string | null;
  displayName: string | null;
  link: string | null;
  /** ISO 8601, or the page's own words. */
  postedAt: string | null;
  aimed: boolean;
}

export interface FormerEntry
  extends FormerPost,
    Pick<Entry, "id" | "seenAt" | "confirmed" | "saved" | "note"> {
  category: Category | null;
  urgent: boolean;
  score: number | null;
  modelVersion: string | null;
}

export interface FormerCorrection {
  identity: string;
  text: string;
  choice: Choice;
}

export function entryFrom(former: FormerEntry): Entry {
  const { id, seenAt, confirmed, saved, note, category, urgent, score, postedAt } = former;
  const message = messageFrom(former);
  const model = former.modelVersion ?? "";
  // The scores that could have shown it to be harmless to share were not kept.
  const answers = { category, urgent, sensitive: true, unchecked: null };
  const assessment = score === null ? null : { score, scores: {}, ...answers, model };
  return {
    ...newEntry(message, assessment),
    ...{ id, seenAt, confirmed, note, saved: saved || note !== "" },
    ...(postedAt && !message.time && { timeInWords: postedAt }),
  };
}

export function messageOfCorrection({ identity, text }: FormerCorrection): Message {
  const [siteId, handle, place]: [string, string | null, string | number | null] =
    JSON.parse(identity);
  return messageFrom({
    text,
    site: PACKAGED_RULES.find(({ id }) => id === siteId)?.name ?? siteId,
    handle,
    displayName: null,
    link: typeof place === "string" && URL.canParse(place) ? place : null,
    postedAt: typeof place === "number" ? new Date(place).toISOString() : null,
    aimed: false,
  });
}

/** What told posts apart then. Its corrections and deletions still go by this. */
export function formerIdentity(message: Message): string {
  const { site, author, time, text } = message;
  const second = time?.precision === "second" ? exactTime(message) : null;
  const sender = author.handle ?? author.id ?? author.name;
  return JSON.stringify([site, sender, permalinkOf(message) ?? second, text]);
}

function messageFrom(post: FormerPost): Message {
  const { text, site, handle, displayName: name, link, postedAt, aimed } = post;
  // Discord's rule gave the account's number as its handle.
  const isId = site === "Discord" && /^\d{15,}$/.test(handle ?? "");
  const isTime = postedAt && /^\d{4}-\d\d-\d\dT/.test(postedAt) && Date.parse(postedAt) >= 0;
  return {
    text,
    site,
    author: { id: isId ? handle : null, handle: isId ? null : handle, name, stated: false },
    conversation: UNKNOWN_CONVERSATION,
    id: link,
    time: isTime
      ? { at: new Date(postedAt).toISOString(), precision: "second", stated: false }
      : null,
    aimed,
    origin: "page",
  };
}
