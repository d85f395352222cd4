/** Walks the parts of the page that are new, one node at a time, and reports the texts in them. */

import type { PostRule } from "../domain/sites/schema";
import { closest, EDIT_BOX, isElement, parentOf, shadowRootOf } from "./dom";
import type { Posts } from "./posts";
import { blockAround, hasDescription } from "./read/blocks";
import type { Layout } from "./read/layout";
import { isNeverMessage } from "./read/rows";
import { emojiOf, isNeverText } from "./read/text";
import { SHADOW_HOST_MARK } from "./shadow-signals";
import { STATE, UNREAD } from "./veil/marks";

const SHADOW_HOST = `[${SHADOW_HOST_MARK}]`;
/** Among more new nodes than this, telling the site's own from messages would take too long. */
const MAX_SORTED = 500;

export interface Finds {
  post(element: Element, rule: PostRule, onScreen: boolean): void;
  /** Text that no rule claims. */
  block(element: Element, onScreen: boolean): void;
  tooltip(element: Element): void;
  shadowRoot(root: ShadowRoot): void;
}

/** `claim` is the rule whose post the node is part of. It is unknown where a walk begins. */
interface Visit {
  node: Node;
  claim?: PostRule | null;
}

export class Finder {
  private readonly added: Visit[] = [];
  private onScreen: Visit[] = [];
  /** Each of a block's pieces leads to it, and reading it for each would take quadratic time. */
  private blocksSeen = new WeakSet<Element>();
  private readonly toConceal: Node[] = [];
  private readonly concealed: Element[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly posts: Posts,
    private readonly finds: Finds,
  ) {}

  /** For nodes that no frame has shown yet. */
  lookAtNew(nodes: Node[]): void {
    if (nodes.length > 0) this.blocksSeen = new WeakSet();
    for (const node of nodes.toReversed()) {
      this.added.push({ node });
      this.toConceal.push(node);
    }
  }

  lookAtWholePage(): void {
    this.blocksSeen = new WeakSet();
    this.onScreen = [{ node: document }];
  }

  hasNewNodesLeft(): boolean {
    return this.added.length > 0;
  }

  step(): boolean {
    const isNew = this.hasNewNodesLeft();
    if (!isNew) this.unconceal();
    const stack = isNew ? this.added : this.onScreen;
    const visit = stack.pop();
    if (!visit) return false;
    const { node } = visit;
    if (!node.isConnected) return true;
    if (visit.claim === undefined && !this.mayBeRead(node)) return true;
    let claim = visit.claim === undefined ? this.claimAbove(node) : visit.claim;
    if (isElement(node)) {
      if (node.hasAttribute("title") || node.localName === "title") this.finds.tooltip(node);
      if (isNeverText(node) || node.matches(EDIT_BOX)) return true;
      claim = this.tryRules(node, claim, !isNew);
      const root = shadowRootOf(node);
      if (root) {
        this.finds.shadowRoot(root);
        stack.push({ node: root, claim: node.firstChild ? null : claim });
      }
    }
    if (!claim || (hasDescription(node) && !emojiOf(node as Element))) this.tryBlock(node, !isNew);
    for (let child = node.lastChild; child; child = child.previousSibling) {
      if (!claim || isElement(child)) stack.push({ node: child, claim });
    }
    return true;
  }

  /**
   * No style sheet holds a message that no rule knows, or one in a shadow root that has not been
   * reached, so there what could not be looked at in time is hidden whole.
   */
  concealUnread(hostsAreUnmarked: boolean): void {
    const roots = this.toConceal.splice(0);
    if (!this.hasNewNodesLeft()) return;
    const isFlood = roots.length > MAX_SORTED;
    const isUnheld = (element: Element) =>
      (this.layout.seeksMessages && (isFlood || !isNeverMessage(element))) ||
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

  private mayBeRead(node: Node): boolean {
    const parent = parentOf(node);
    if (parent?.localName === "title") this.finds.tooltip(parent);
    return !parent || !(isNeverText(parent) || closest(parent, EDIT_BOX));
  }

  private claimAbove(node: Node): PostRule | null {
    const parent = parentOf(node);
    const post = this.posts
      .around(node)
      .find(({ rule, element }) => rule && element.contains(parent));
    const ignored = post?.rule?.ignore && parent?.closest(post.rule.ignore);
    return post && !(ignored && post.element.contains(ignored)) ? post.rule : null;
  }

  private tryRules(element: Element, claim: PostRule | null, onScreen: boolean): PostRule | null {
    const rule = this.layout.ruleFor(element);
    const isIgnored =
      element.localName === "svg" || (claim?.ignore && element.matches(claim.ignore));
    if (rule && !this.layout.isPartOfPost(element)) {
      this.finds.post(element, rule, onScreen);
      return rule;
    }
    // The hold's style sheet would otherwise hide it for good.
    if (rule && !element.hasAttribute(STATE)) element.setAttribute(STATE, "clear");
    return isIgnored ? null : claim;
  }

  private tryBlock(node: Node, onScreen: boolean): void {
    const block = blockAround(node, this.layout);
    if (!block || this.blocksSeen.has(block) || this.posts.at(block)?.rule) return;
    this.blocksSeen.add(block);
    this.finds.block(block, onScreen);
  }
}
