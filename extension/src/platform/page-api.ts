/** Everything that a content script and the background say to each other. */

import { browser } from "wxt/browser";
import type { Category } from "../domain/categories";
import type { Decision } from "../domain/cover";
import type { Sighting } from "../domain/sighting";
import type { SiteRule } from "../domain/sites";

export interface PageSetup {
  /** False when Feedveil is off, paused or off for this site: release all and judge nothing. */
  active: boolean;
  /** The rules that may fit this address. With none, use generic mode. */
  rules: SiteRule[];
  /** Names that the user says are theirs, in lower case, for sites that do not tell. */
  ownNames: string[];
}

/** "generic": the site has no rule. "unrecognised": bullying has turned up where its rule is blind. */
export type Reading = "rules" | "generic" | "unrecognised";

/** "undo" takes back "fine" or "cover". "correct-kind" needs a `category`. */
export type PostAction = "fine" | "cover" | "undo" | "correct-kind" | "save" | "hide-person";

export interface Outcome {
  /** Nothing was done yet. Put this to the user, and on a yes ask again with `sure`. */
  question?: string;
  /** It was done, and this sentence says what followed from it. */
  remark?: string;
}

/** What a content script may ask. The site is taken from the sender, never from the message. */
export interface PageRequests {
  /** Send at document_start, as it also warms the engine, and again on every "refresh". */
  hello(): PageSetup;
  /** Starts the engine if it is not running, and puts off the background's sleep. */
  warm(): void;
  /**
   * Answers at once, with null for each post that is doubtful or has to be recorded. Keep those
   * held, and `judge` the same list, which scores nothing again and need not hold up the next.
   */
  glance(request: { sightings: Sighting[] }): (Decision | null)[];
  /** Waits for every decision. It records what is flagged, once, so it is safe to repeat. */
  judge(request: { sightings: Sighting[] }): Decision[];
  /** Only after a trusted user gesture. All but "save" are followed by a "refresh". */
  act(request: {
    action: PostAction;
    sighting: Sighting;
    sure?: boolean;
    category?: Category;
  }): Outcome;
  /** True once for each site, so that a notice is not shown at every visit. */
  firstTime(request: { notice: "language" }): boolean;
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
  | { notice: "pick" };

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
