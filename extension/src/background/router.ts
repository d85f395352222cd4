/** Answers messages, after checking who sent them. */

import { type Browser, browser } from "wxt/browser";
import { messageOf } from "../domain/errors";
import type { Reply } from "../platform/page-api";
import { requireUnlocked } from "../record/pin";

export type Sender = Browser.runtime.MessageSender;

/** A content script shares a process with the page, so it is trusted no more than the page is. */
type Audience = "content-scripts" | "own-pages" | "own-pages-unlocked";

export type Handlers<Requests> = {
  [Name in keyof Requests]: Requests[Name] extends (...request: infer Arguments) => infer Answer
    ? (request: Arguments[0], sender: Sender) => Answer | Promise<Answer>
    : never;
};

type Handler = (request: unknown, sender: Sender) => unknown;

const routes = new Map<unknown, { audience: Audience; handler: Handler }>();

export function serve<Requests>(audience: Audience, handlers: Handlers<Requests>): void {
  for (const [name, handler] of Object.entries(handlers)) {
    routes.set(name, { audience, handler: handler as Handler });
  }
}

export async function answer(
  message: { name?: unknown; request?: unknown } | null,
  sender: Sender,
): Promise<Reply<unknown>> {
  try {
    const route = routes.get(message?.name);
    if (!route || !mayAsk(sender, route.audience)) throw new Error("That request is not allowed.");
    if (route.audience === "own-pages-unlocked") await requireUnlocked();
    return { value: await route.handler(message?.request, sender) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

function mayAsk(sender: Sender, audience: Audience): boolean {
  if (sender.id !== browser.runtime.id) return false;
  return audience === "content-scripts" || !!sender.url?.startsWith(browser.runtime.getURL("/"));
}

export function startRouter(): void {
  browser.runtime.onMessage.addListener((message, sender, sendReply) => {
    void answer(message, sender).then(sendReply);
    return true;
  });
}
