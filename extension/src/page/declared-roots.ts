/**
 * Shadow roots that are written in HTML (`shadowrootmode`). The parser attaches one without a word
 * to anyone, and may do so long after its host was added: at any time until the host's end tag.
 */

import { hostOf, isElement, shadowRootOf } from "./dom";
import { HTML_PARSED } from "./shadow-signals";
import { takeFirst } from "./slicer";

/** Far more than the parser has open at once. It bounds the cost on a page that never ends. */
const MAX_UNFINISHED = 1000;

export class DeclaredRoots {
  /** Elements with no root yet, which the parser may have been inside when they were added. */
  private readonly unfinished = new Set<Element>();
  private readonly unfinishedHosts = new WeakSet<Element>();
  private awaitsFrame = false;
  private scriptsParse = false;

  constructor(
    private readonly onAttached: (hosts: Element[]) => void,
    private readonly signal: AbortSignal,
  ) {
    const noteParsing = () => {
      this.scriptsParse = true;
    };
    document.addEventListener(HTML_PARSED, noteParsing, { signal });
  }

  /** Whether nodes that are new may hold roots of which nothing else tells. */
  get areLikely(): boolean {
    return this.awaitsFrame || this.scriptsParse;
  }

  /** Call it with every node that is added, and with every root when it is first watched. */
  note(node: Node): void {
    if (document.readyState !== "loading") return;
    this.checkBeforeNextFrame();
    const host = hostOf(node);
    if (host ? this.unfinishedHosts.has(host) : !node.nextSibling) this.noteLastDescendants(node);
  }

  private noteLastDescendants(top: Node): void {
    for (let node: Node | null = top; node; node = node.lastChild) {
      if (!isElement(node)) continue;
      const root = shadowRootOf(node);
      if (root) {
        this.unfinishedHosts.add(node);
        this.noteLastDescendants(root);
      } else if (this.unfinished.add(node).size > MAX_UNFINISHED) {
        takeFirst(this.unfinished);
      }
    }
  }

  /** The parser cannot run between a frame's callbacks and its painting. */
  private checkBeforeNextFrame(): void {
    if (this.awaitsFrame) return;
    this.awaitsFrame = true;
    const check = () => {
      if (this.signal.aborted) return;
      const hosts = [...this.unfinished].filter(shadowRootOf);
      for (const host of hosts) {
        this.unfinished.delete(host);
        this.unfinishedHosts.add(host);
      }
      if (hosts.length > 0) this.onAttached(hosts);
      this.awaitsFrame = document.readyState === "loading";
      if (this.awaitsFrame) window.requestAnimationFrame(check);
      else this.unfinished.clear();
    };
    window.requestAnimationFrame(check);
  }
}
