/** Walks the parts of the page that are new, one node at a time, and reports the posts in them. */

import type { PostRule } from "../domain/sites/schema";
import { closest, EDIT_BOX, isElement, parentOf, shadowRootOf } from "./dom";
import { blockAround, INTERFACE } from "./read/generic";
import type { Layout } from "./read/layout";
import { isNeverText } from "./read/text";
import { SHADOW_HOST_MARK } from "./shadow-signals";
import { setState, UNREAD } from "./veil/state";

const SHADOW_HOST = `[${SHADOW_HOST_MARK}]`;

export interface Finds {
  post(element: Element, rule: PostRule | null, onScreen: boolean): void;
  shadowRoot(root: ShadowRoot): void;
}

export class Finder {
  /** Also report text that no rule claims. */
  generic = false;
  private readonly added: Node[] = [];
  private readonly onScreen: Node[] = [];
  private readonly addedRoots = new Set<Node>();
  /** Each of a block's pieces leads to it, and reading it for each would take quadratic time. */
  private blocksSeen = new WeakSet<Element>();
  private readonly toConceal: Node[] = [];
  private readonly concealed: Element[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly finds: Finds,
  ) {}

  /** For nodes that no frame has shown yet. */
  lookAtNew(nodes: Node[]): void {
    if (nodes.length > 0) this.blocksSeen = new WeakSet();
    for (const node of nodes.toReversed()) {
      this.added.push(node);
      this.addedRoots.add(node);
      this.toConceal.push(node);
    }
  }

  lookAtWholePage(): void {
    this.blocksSeen = new WeakSet();
    this.onScreen.push(document);
  }

  hasNewNodesLeft(): boolean {
    return this.added.length > 0;
  }

  step(): boolean {
    const isNew = this.hasNewNodesLeft();
    if (!isNew) this.unconceal();
    const stack = isNew ? this.added : this.onScreen;
    const node = stack.pop();
    if (!node) return false;
    if (!node.isConnected) return true;
    if (this.addedRoots.delete(node) && closest(parentOf(node), EDIT_BOX)) return true;
    if (isElement(node)) {
      if (isNeverText(node) || node.matches(EDIT_BOX)) return true;
      this.tryRules(node, !isNew);
      const root = shadowRootOf(node);
      if (root) {
        this.finds.shadowRoot(root);
        stack.push(root);
      }
    }
    if (this.generic) this.tryGeneric(node, !isNew);
    for (let child = node.lastChild; child; child = child.previousSibling) {
      if (this.generic || isElement(child)) stack.push(child);
    }
    return true;
  }

  /**
   * No style sheet holds new text in generic mode, or in a shadow root that has not been reached,
   * so there what could not be looked at in time is hidden whole.
   */
  concealUnread(hostsAreUnmarked: boolean): void {
    const roots = this.toConceal.splice(0);
    if (!this.hasNewNodesLeft()) return;
    const isUnheld = (element: Element) =>
      this.generic ||
      hostsAreUnmarked ||
      element.matches(SHADOW_HOST) ||
      element.querySelector(SHADOW_HOST);
    for (const root of roots) {
      const element = isElement(root) ? root : parentOf(root);
      if (!element || element.closest(EDIT_BOX) || !isUnheld(element)) continue;
      element.setAttribute(UNREAD, "");
      this.concealed.push(element);
    }
  }

  unconceal(): void {
    for (const element of this.concealed.splice(0)) element.removeAttribute(UNREAD);
  }

  private tryRules(element: Element, onScreen: boolean): void {
    const rule = this.layout.ruleFor(element);
    if (!rule) return;
    if (this.layout.isPartOfPost(element)) setState(element, "clear");
    else this.finds.post(element, rule, onScreen);
  }

  private tryGeneric(node: Node, onScreen: boolean): void {
    const block = blockAround(node);
    if (!block || this.blocksSeen.has(block) || closest(node.parentElement, INTERFACE)) return;
    this.blocksSeen.add(block);
    if (!this.layout.overlapsPostText(block)) this.finds.post(block, null, onScreen);
  }
}
