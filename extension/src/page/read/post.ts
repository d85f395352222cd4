/** Reads one post by its site's rule. */

import { type Author, type Conversation, UNKNOWN_AUTHOR } from "../../domain/message";
import type { PostRule } from "../../domain/sites/schema";
import { closest, parentOf } from "../dom";
import type { Content } from "./content";
import type { Layout } from "./layout";
import { findFirst, findsAny, type Scope } from "./lookup";
import { leadingName, typedName, withoutColon } from "./sender";
import { readText } from "./text";

/** The longest run of messages under one header that is followed. */
const MAX_RUN = 100;

export function readPost(element: Element, rule: PostRule, layout: Layout): Content {
  const scope = scopeOf(containerOf(element, rule), rule, layout, element);
  const sender = rule.startsWithName ? leadingName(element) : null;
  const leaveOut = (part: Element) =>
    part === sender?.element ||
    part.localName === "svg" ||
    Boolean(rule.ignore && part.matches(rule.ignore)) ||
    (rule.kind !== "quote" && !layout.isTypedQuote(rule) && layout.isQuote(part));
  const apart: Element[] = [];
  const text = readText(element, { leaveOut, apart });
  // A preview shows its ticks among its words. Those are left out of it, and no bully can type them.
  const owns = (part: Element) => scope.owns?.(part) || apart.some((one) => isIcon(one, part));
  const mine = findsAny(rule.mine, { ...scope, owns });
  // A typed "Owl: " may be a group's sender or part of the message, so the writer is unknown.
  const isUnclear = rule.startsWithName && typedName(text);
  const signed = sender
    ? { ...UNKNOWN_AUTHOR, name: sender.name }
    : !isUnclear && authorIn(scope, rule);
  const link = findFirst(rule.link, scope);
  const permalink = link && URL.parse(link, document.baseURI)?.href;
  const isCopy = rule.kind === "quote" || rule.kind === "preview";
  return {
    text: sender ? withoutColon(text) : text,
    role: isCopy ? "copy" : "message",
    mayBeMessage: true,
    author: signed || (!mine && authorOfRun(scope.element, rule, layout)) || UNKNOWN_AUTHOR,
    isSigned: Boolean(signed),
    mine,
    conversation: conversationOf(scope, rule, isCopy || permalink ? null : layout.conversation()),
    id: permalink || findFirst(rule.id, scope),
    postedAt: findFirst(rule.postedAt, scope),
    seenAt: Date.now(),
    apart,
    name: sender?.element ?? null,
  };
}

function isIcon(icon: Element, part: Element): boolean {
  return icon.localName === "svg" && (icon.contains(part) || icon.parentElement === part);
}

/** Where a redesign has taken the container away, the text is still a post, by no one known. */
export function containerOf(text: Element, rule: PostRule | null): Element {
  return (rule?.container && closest(text, rule.container)) || text;
}

/** Parts inside `text` are left out, as a bully chooses what is there. */
export function scopeOf(element: Element, rule: PostRule, layout: Layout, text?: Element): Scope {
  const boundary = layout.boundary(rule);
  return {
    element,
    owns: (part) => closest(parentOf(part), boundary) === element && !text?.contains(part),
    shared: layout.shared,
  };
}

/** A copy, or a post with an address of its own, does not belong to the page that shows it. */
function conversationOf(scope: Scope, rule: PostRule, page: Conversation | null): Conversation {
  const id = findFirst(rule.conversationId, scope) ?? page?.id ?? null;
  return { id, title: findFirst(rule.conversationTitle, scope), address: page?.address ?? null };
}

function authorIn(scope: Scope, rule: PostRule): Author | null {
  const id = findFirst(rule.authorId, scope);
  const handle = findFirst(rule.handle, scope);
  const name = findFirst(rule.displayName, scope);
  if (!id && !handle && !name) return null;
  return { id, handle: handle && plainHandle(handle), name, stated: false };
}

/** Chats name the sender once for a run of messages. */
function authorOfRun(container: Element, rule: PostRule, layout: Layout): Author | null {
  if (!rule.authorFrom || !rule.container) return null;
  const step = rule.authorFrom === "earlier" ? "previousElementSibling" : "nextElementSibling";
  let row: Element | null = container;
  while (row.parentElement?.childElementCount === 1) row = row.parentElement;
  for (let count = 0; count < MAX_RUN; count++) {
    row = row[step];
    if (!row) break;
    const neighbour: Element | null = row.matches(rule.container)
      ? row
      : row.querySelector(rule.container);
    if (!neighbour) continue;
    const scope = scopeOf(neighbour, rule, layout);
    if (findsAny(rule.mine, scope)) break;
    const author = authorIn(scope, rule);
    if (author) return author;
  }
  return null;
}

/** Without its "@", and without the percent signs that it has in a link. */
export function plainHandle(handle: string): string {
  const bare = handle.replace(/^(@|u\/)/, "");
  try {
    return decodeURIComponent(bare);
  } catch {
    return bare;
  }
}
