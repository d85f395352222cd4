/** Sorts a page's mutations into what has to be looked at again. */

import { isElement } from "./dom";
import type { Posts } from "./posts";
import { SHADOW_HOST_MARK } from "./shadow-host-mark";
import type { TrackedPost } from "./tracked-post";
import { isWidget } from "./ui/widget";
import { LABELS, unsilenceCopy } from "./veil/silence";
import { STATE } from "./veil/state";

export interface Changes {
  /** The topmost of the nodes that are new. */
  added: Node[];
  /** Posts in or around which something changed. */
  touched: Set<TrackedPost>;
  /** Those of them whose text may now be different. */
  rewritten: Set<TrackedPost>;
}

const COVERED = `[${STATE}="covered"], [${STATE}="shown"]`;

export function sortChanges(records: MutationRecord[], posts: Posts): Changes {
  const added = new Set<Node>();
  const touched = new Set<TrackedPost>();
  const rewritten = new Set<TrackedPost>();
  const changed = new Set<Node>();
  const refilled = new Set<Node>();
  const exposed = new Set<Node>();

  for (const { type, target, attributeName, addedNodes, removedNodes } of records) {
    // Animations set this many times a second, and it changes no post.
    if (attributeName === "style") continue;
    changed.add(target);
    if (type !== "attributes") refilled.add(target);
    if (type === "characterData" || attributeName === SHADOW_HOST_MARK) added.add(target);
    if (attributeName === "alt") refilled.add(target);
    if (attributeName && LABELS.includes(attributeName)) exposed.add(target);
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
  for (const node of topmost) if (isElement(node)) forgetCopiedVerdicts(node, posts);
  return { added: topmost, touched, rewritten };
}

/** A page that clones a row copies its verdict too, which must not pass for the new row's. */
function forgetCopiedVerdicts(root: Element, posts: Posts): void {
  for (const element of [root, ...root.querySelectorAll(`[${STATE}]`)]) {
    const state = element.getAttribute(STATE);
    if (state === null || posts.at(element)) continue;
    element.removeAttribute(STATE);
    if (state === "covered") unsilenceCopy(element);
  }
}
