/** Sorts a page's mutations into what has to be looked at again. */

import { isElement } from "./dom";
import type { Posts } from "./posts";
import { SHADOW_HOST_MARK } from "./shadow-signals";
import type { TrackedPost } from "./tracked-post";
import { isLiveWidget, isWidget, WIDGET } from "./ui/widget";
import { KEPT, STATE } from "./veil/marks";
import { LABELS, unsilenceCopy } from "./veil/silence";

export interface Changes {
  /** The topmost of the nodes that are new. */
  added: Node[];
  /** Posts in or around which something changed. */
  touched: Set<TrackedPost>;
  /** Those of them whose text may now be different. */
  rewritten: Set<TrackedPost>;
  /** Elements with a new tooltip. */
  retitled: Set<Element>;
}

const JUDGED = `[${STATE}]`;
const COVERED = `[${STATE}="covered"], [${STATE}="shown"]`;

export function sortChanges(records: MutationRecord[], posts: Posts): Changes {
  const added = new Set<Node>();
  const touched = new Set<TrackedPost>();
  const rewritten = new Set<TrackedPost>();
  const changed = new Set<Node>();
  const refilled = new Set<Node>();
  const exposed = new Set<Node>();
  const retitled = new Set<Element>();

  for (const { type, target, attributeName, addedNodes, removedNodes } of records) {
    // Animations set this many times a second, and it changes no post.
    if (attributeName === "style") continue;
    changed.add(target);
    if (type !== "attributes") refilled.add(target);
    if (type === "characterData" || attributeName === SHADOW_HOST_MARK) added.add(target);
    if (attributeName === "alt") refilled.add(target);
    if (attributeName === "alt") added.add(target);
    if (attributeName === "title") retitled.add(target as Element);
    if (attributeName && LABELS.includes(attributeName)) exposed.add(target);
    if (type !== "attributes" && isInHead(target)) exposed.add(document);
    if (type !== "childList") continue;
    for (const node of addedNodes) added.add(node);
    for (const node of removedNodes) {
      const post = posts.at(node);
      if (post) touched.add(post);
      if (isWidget(node)) exposed.add(target);
    }
  }

  for (const node of changed) {
    for (const post of posts.around(node)) {
      touched.add(post);
      if (refilled.has(node) && post.element.contains(node)) rewritten.add(post);
    }
  }
  for (const node of exposed) {
    for (const element of (node as ParentNode).querySelectorAll(COVERED)) {
      const post = posts.at(element);
      if (post) touched.add(post);
    }
  }
  const topmost = [...added].filter((node) => !added.has(node.parentNode as Node));
  for (const element of topmost.filter(isElement).flatMap(withVerdicts)) {
    const post = posts.at(element);
    if (post) {
      // A row that was off the page may have been refilled unobserved.
      touched.add(post);
      rewritten.add(post);
    } else {
      forgetCopiedVerdict(element);
    }
  }
  return { added: topmost, touched, rewritten, retitled };
}

function withVerdicts(root: Element): Element[] {
  // Most new rows have none, and asking for one is quicker than asking for all.
  const inside = root.querySelector(JUDGED) ? [...root.querySelectorAll(JUDGED)] : [];
  return root.hasAttribute(STATE) ? [root, ...inside] : inside;
}

/** Where the title is, which may now repeat a covered post. */
function isInHead(node: Node): boolean {
  return node === document.head || (isElement(node) ? node : node.parentNode)?.nodeName === "TITLE";
}

/** A page that clones a row copies its verdict too, which must not pass for the new row's. */
function forgetCopiedVerdict(element: Element): void {
  if (element.getAttribute(STATE) === "covered") unsilenceCopy(element);
  element.removeAttribute(STATE);
  for (const copy of element.querySelectorAll(WIDGET)) if (!isLiveWidget(copy)) copy.remove();
  for (const part of element.querySelectorAll(`[${KEPT}]`)) part.removeAttribute(KEPT);
}
