/** The texts being tracked, found by element, by container, by kind or by their neighbours. */

import type { PostKind } from "../domain/sites/schema";
import { isElement, parentOf } from "./dom";
import type { TrackedPost } from "./tracked-post";

type Kind = PostKind | "unruled";

/** More elements than lie between two rows of a chat. */
const MAX_ELEMENTS_BETWEEN = 200;

export class Posts {
  private readonly byElement = new Map<Node, TrackedPost>();
  private readonly byContainer = new WeakMap<Node, Set<TrackedPost>>();
  private readonly byKind = new Map<Kind, Set<TrackedPost>>();

  add(post: TrackedPost): void {
    const kind = post.rule?.kind ?? "unruled";
    this.byElement.set(post.element, post);
    this.byKind.set(kind, this.ofKind(kind).add(post));
    if (!post.rule) return;
    const neighbours = this.byContainer.get(post.container) ?? new Set();
    this.byContainer.set(post.container, neighbours.add(post));
  }

  delete(post: TrackedPost): void {
    this.byElement.delete(post.element);
    this.ofKind(post.rule?.kind ?? "unruled").delete(post);
    this.byContainer.get(post.container)?.delete(post);
  }

  has(post: TrackedPost): boolean {
    return this.byElement.get(post.element) === post;
  }

  at(element: Node): TrackedPost | undefined {
    return this.byElement.get(element);
  }

  all(): Iterable<TrackedPost> {
    return this.byElement.values();
  }

  ofKind(kind: Kind): Set<TrackedPost> {
    return this.byKind.get(kind) ?? new Set();
  }

  isOnPage(kind: Kind): boolean {
    for (const post of this.ofKind(kind)) if (post.element.isConnected) return true;
    return false;
  }

  /** The posts of the nearest container around a node: first those whose text it is in. */
  around(node: Node): TrackedPost[] {
    const inText: TrackedPost[] = [];
    for (let at = isElement(node) ? node : parentOf(node); at; at = parentOf(at)) {
      const post = this.byElement.get(at);
      if (post) inText.push(post);
      const contained = this.byContainer.get(at);
      if (contained?.size) return [...new Set([...inText, ...contained])];
    }
    return inText;
  }

  /** The message that comes just before or after this one in its list. */
  beside(post: TrackedPost, side: "earlier" | "later"): TrackedPost | undefined {
    const walker = document.createTreeWalker(post.container.getRootNode(), NodeFilter.SHOW_ELEMENT);
    walker.currentNode = post.container;
    for (let count = 0; count < MAX_ELEMENTS_BETWEEN; count++) {
      const node = side === "earlier" ? walker.previousNode() : walker.nextNode();
      if (!node) break;
      for (const other of (post.rule && this.byContainer.get(node)) || [this.byElement.get(node)]) {
        const isAlike = other?.rule === post.rule && other.container === node;
        if (isAlike && other.content?.role !== "text") return other;
      }
    }
  }
}
