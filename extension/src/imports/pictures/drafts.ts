/** A screenshot or a pasted message while the user corrects it, and the messages that it becomes. */

import { type Time, UNKNOWN_AUTHOR } from "../../domain/message";
import type { Chat } from "../selection";
import type { Screenshot } from "./bubbles";

export type Whose = "them" | "me" | "nobody";

/** An empty sender or date falls back on its draft's. */
export interface DraftMessage {
  text: string;
  whose: Whose;
  sender: string;
  /** Such as "2026-03-14". */
  date: string;
  /** Such as "16:02". */
  timeOfDay: string;
}

export interface Draft {
  /** The same for the same file or the same pasted words. */
  id: string;
  picture: string | null;
  title: string;
  sender: string;
  date: string;
  messages: DraftMessage[];
  /** Its first messages repeat the end of another screenshot, and are left out. */
  overlaps: boolean;
}

export const NEW_MESSAGE: DraftMessage = {
  text: "",
  whose: "them",
  sender: "",
  date: "",
  timeOfDay: "",
};

const BLANK = { picture: null, title: "", sender: "", date: "", overlaps: false };

export async function typedDraft(text: string): Promise<Draft> {
  return { ...BLANK, id: await hashOf(new Blob([text])), messages: [{ ...NEW_MESSAGE, text }] };
}

export async function pictureDraft(file: Blob, picture: string, read: Screenshot): Promise<Draft> {
  const messages = read.bubbles.map(
    ({ text, isAside, isMine, name, timeOfDay }): DraftMessage => ({
      ...NEW_MESSAGE,
      text,
      whose: isAside ? "nobody" : isMine ? "me" : "them",
      sender: name ?? "",
      timeOfDay: timeOfDay ?? "",
    }),
  );
  const title = read.title ?? "";
  // Where the app names each sender, the chat's name is a group's.
  const sender = messages.some((message) => message.sender) ? "" : title;
  return { ...BLANK, id: await hashOf(file), picture, title, sender, messages };
}

/**
 * Screenshots taken while scrolling share some messages. It takes two different ones in a row to
 * tell that from someone who sends the same words again.
 */
export function withoutOverlaps(drafts: Draft[]): Draft[] {
  const said = (draft: Draft) => draft.messages.filter(({ whose }) => whose !== "nobody");
  const keyOf = ({ text, whose, timeOfDay }: DraftMessage) => `${whose} ${timeOfDay} ${text}`;
  const result = [...drafts];
  for (const [place, draft] of drafts.entries()) {
    const own = said(draft);
    const shared = (other: Draft) => {
      const theirs = said(other).map(keyOf);
      const fits = (length: number) =>
        own.slice(0, length).every((each, at) => keyOf(each) === theirs.at(at - length));
      return own.findLastIndex((_, at) => fits(at + 1)) + 1;
    };
    const others = result.filter((other, at) => at !== place && other.title === draft.title);
    const repeated = own.slice(0, Math.max(0, ...others.map(shared)));
    if (new Set(repeated.map(keyOf)).size < 2) continue;
    const messages = draft.messages.map((each) =>
      repeated.includes(each) ? { ...each, whose: "nobody" as const } : each,
    );
    result[place] = { ...draft, messages, overlaps: true };
  }
  return result;
}

export function chatOf(draft: Draft, app: string, keepsPicture: boolean): Chat {
  return draft.messages.flatMap((each, index) => {
    const [text, isMine] = [each.text.trim(), each.whose === "me"];
    if (each.whose === "nobody" || !text) return [];
    const name = isMine ? "Me" : each.sender.trim() || draft.sender.trim() || null;
    const time = statedTime(each.date || draft.date, each.timeOfDay);
    const message = {
      text,
      site: app.trim() || "A phone app",
      author: { ...UNKNOWN_AUTHOR, name, stated: name !== null },
      conversation: { id: null, title: draft.title.trim() || null, address: null },
      // The same words, pasted for another sender or time, are another message.
      id: `${draft.id}:${draft.picture ? index : JSON.stringify([index, name, time?.at])}`,
      time,
      aimed: !isMine,
      origin: draft.picture ? ("picture" as const) : ("typed" as const),
    };
    const picture = (keepsPicture && draft.picture) || undefined;
    return [{ message, isMine, assessment: null, picture }];
  });
}

/** In this device's zone. */
function statedTime(date: string, timeOfDay: string): Time | null {
  const local = `${date}T${timeOfDay || "12:00"}:00`;
  const moment = new Date(local);
  if (!(moment.getTime() >= 0)) return null;
  const behind = moment.getTimezoneOffset();
  const offset = new Date(Math.abs(behind) * 60_000).toISOString().slice(11, 16);
  const at = `${local}${behind > 0 ? "-" : "+"}${offset}`;
  return { at, precision: timeOfDay ? "minute" : "day", stated: true };
}

async function hashOf(blob: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest.slice(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
