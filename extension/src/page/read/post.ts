/** Reads one post, by its site's rule or with none. */

import type { PostRule } from "../../domain/sites/schema";
import { closest, EDIT_BOX, parentOf } from "../dom";
import type { Post } from "../post-shim";
import { readBlock } from "./generic";
import type { Layout } from "./layout";
import { findFirst, findsAny, type Scope } from "./lookup";
import { readText, wordsOf } from "./text";

/** What a post's own markup says. Whom it is aimed at also depends on the rest of the page. */
export interface Content extends Omit<Post, "aimed" | "maybeMine"> {
  /** The page draws it as one of the user's own. */
  mine: boolean;
}

type Author = Pick<Post, "handle" | "displayName">;

const UNKNOWN_AUTHOR: Author = { handle: null, displayName: null };
/** The longest run of messages under one header that is followed. */
const MAX_RUN = 100;

export function readPost(element: Element, rule: PostRule | null, layout: Layout): Content {
  const bare = { ...UNKNOWN_AUTHOR, link: null, postedAt: null, echo: false, mine: false };
  if (isDraft(element)) return { ...bare, text: "" };
  if (!rule) return { ...bare, text: readBlock(element) };

  const scope = scopeOf(containerOf(element, rule), rule, layout, element);
  const leaveOut = (part: Element) =>
    Boolean(rule.ignore && part.matches(rule.ignore)) ||
    (rule.kind !== "quote" && layout.isQuote(part));
  const link = findFirst(rule.link, scope);
  const mine = findsAny(rule.mine, scope);
  return {
    text: readText(element, { leaveOut }),
    ...(authorIn(scope, rule) ??
      (mine ? null : authorOfRun(scope.element, rule, layout)) ??
      UNKNOWN_AUTHOR),
    link: link && (URL.parse(link, document.baseURI)?.href ?? null),
    postedAt: findFirst(rule.postedAt, scope),
    echo: rule.kind === "quote" || rule.kind === "preview",
    mine,
  };
}

/** It has become an edit box, or copies what is typed in one, as a box that grows does. */
function isDraft(element: Element): boolean {
  if (element.closest(EDIT_BOX)) return true;
  const typed = element.querySelector("textarea")?.value;
  return !!typed && wordsOf(typed) === wordsOf(readText(element));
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
  };
}

function authorIn(scope: Scope, rule: PostRule): Author | null {
  const handle = findFirst(rule.handle, scope);
  const displayName = findFirst(rule.displayName, scope);
  return handle || displayName ? { handle: handle && plainHandle(handle), displayName } : null;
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
  const bare = handle.replace(/^@/, "");
  try {
    return decodeURIComponent(bare);
  } catch {
    return bare;
  }
}
