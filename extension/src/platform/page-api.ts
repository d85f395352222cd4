/** Everything that a content script and the background say to each other. */

import { browser } from "wxt/browser";
import type { Category } from "../domain/categories";
import type { SiteRule } from "../domain/sites";

/** One message on a page. Whatever the page does not give is null, never a guess. */
export interface Post {
  text: string;
  /** Without a leading "@". */
  handle: string | null;
  displayName: string | null;
  /** The post's own absolute address, spelt the same each time: the log tells posts apart by it. */
  link: string | null;
  /** ISO 8601 where the page gives it; otherwise the page's own words, such as "2h". */
  postedAt: string | null;
  /** In the user's messages or chats, a reply to them, on their post, or naming them. */
  aimed: boolean;
  /** A second copy of a post, such as a quote or an inbox preview, whose writer may be unclear. */
  echo: boolean;
  /** It seems to repeat the user's own words. A bully can fake that, so it is still judged. */
  maybeMine?: boolean;
}

export type CoverReason =
  | "bullying"
  | "muted-word"
  | "muted-person"
  | "your-choice"
  | "like-your-choice"
  | "hide-all"
  | "too-long";

export interface Cover {
  reason: CoverReason;
  /** Set only when the reason is "bullying". */
  category: Category | null;
  urgent: boolean;
  offersHelp: boolean;
  /** One plain sentence for the Why button. It never quotes the post. */
  why: string;
}

export interface PageSetup {
  /** False when Feedveil is off, paused or off for this site: release all and judge nothing. */
  active: boolean;
  /** The rules that may fit this address. With none, use generic mode. */
  rules: SiteRule[];
  /** Names that the user says are theirs, in lower case, for sites that do not tell. */
  ownNames: string[];
}

export type Reading = "rules" | "generic" | "unrecognised";

export interface PageStatus {
  reading: Reading;
  covered: number;
}

export type PostAction = "fine" | "cover" | "save" | "hide-person";

/** What a content script may ask. The site is taken from the sender, never from the message. */
export interface PageRequests {
  /** Send at document_start, as it also warms the engine, and again on every "refresh". */
  hello(): PageSetup;
  /** Starts the engine if it is not running, and puts off the background's sleep. */
  warm(): void;
  /** A cover, or null, for each post. Logs what is flagged, once, so it is safe to repeat. */
  judge(request: { posts: Post[] }): (Cover | null)[];
  /** Only after a trusted user gesture. All but "save" are followed by a "refresh". */
  act(request: { action: PostAction; post: Post }): void;
  openHelp(request: { category: Category | null }): void;
  /** Send from the top frame when it changes; "unrecognised" marks the toolbar icon. */
  reading(request: { reading: Reading }): void;
}

export const MAX_POSTS_PER_REQUEST = 256;

/** What the extension tells a content script, through `runtime.onMessage`. */
export type Notice =
  /** Settings, rules or the model changed: say hello and judge every post again. */
  | { notice: "refresh" }
  /** The context menu was used: `act` on the post that was right-clicked, or on the selection. */
  | { notice: "menu"; action: "cover" | "save"; selection: string | null }
  /** Toggles "Cover this" and "Save this" buttons on every post, for use without a mouse. */
  | { notice: "pick" }
  /** The popup asks the top frame; reply with a PageStatus. */
  | { notice: "status" };

export type Reply<T> = { value: T } | { error: string };

type Method = (...request: never[]) => unknown;

/** A typed way to call the background. A call rejects with a sentence fit to show the user. */
export function caller<Requests extends Record<keyof Requests, Method>>() {
  return async <Name extends keyof Requests>(
    name: Name,
    ...[request]: Parameters<Requests[Name]>
  ): Promise<Awaited<ReturnType<Requests[Name]>>> => {
    const reply: Reply<Awaited<ReturnType<Requests[Name]>>> | undefined =
      await browser.runtime.sendMessage({ name, request });
    if (!reply) throw new Error("Feedveil did not answer.");
    if ("error" in reply) throw new Refusal(reply.error);
    return reply.value;
  };
}

/** The background answered, and said no. Any other rejection means it was stopped: ask again. */
export class Refusal extends Error {}

export const ask = caller<PageRequests>();
