/** Moving about a page whose tree may pass through shadow roots. */

import { browser } from "wxt/browser";
import { isOrphaned } from "./background";

const HTML = "http://www.w3.org/1999/xhtml";

export const EDIT_BOX = `textarea, select, [contenteditable]:not([contenteditable="false"]),
  input:not([type="checkbox"], [type="radio"], [type="hidden"])`;

/** With custom elements, the only ones that can have a shadow root. */
const HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(
    " ",
  ),
);

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function parentOf(node: Node): Element | null {
  return node.parentElement ?? hostOf(node.parentNode ?? node);
}

export function closest(start: Element | null, selector: string): Element | null {
  for (let element = start; element; element = hostOf(element.getRootNode())) {
    const found = element.closest(selector);
    if (found) return found;
  }
  return null;
}

/** Closed roots too. */
export function shadowRootOf(element: Element): ShadowRoot | null {
  const { shadowRoot, localName, namespaceURI } = element;
  const canHost = HOSTS.has(localName) || localName.includes("-");
  // Chromium's call throws once the extension is gone.
  if (shadowRoot || !canHost || namespaceURI !== HTML || isOrphaned()) return shadowRoot;
  return import.meta.env.FIREFOX
    ? (element as Element & { openOrClosedShadowRoot: ShadowRoot | null }).openOrClosedShadowRoot
    : browser.dom.openOrClosedShadowRoot(element as HTMLElement);
}

export function hostOf(node: Node): Element | null {
  return node.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? ((node as ShadowRoot).host ?? null) : null;
}

/** The nearest element, from this one up, that has a box which lines are laid out in. */
export function blockOf(element: Element): Element {
  let block = element;
  while (
    block !== document.documentElement &&
    /^(inline|contents)$/.test(getComputedStyle(block).display)
  ) {
    block = parentOf(block) ?? document.documentElement;
  }
  return block;
}

/** A frame that a page fills itself has no address of its own, only its parent's origin. */
export function frameHost(): string {
  return URL.parse(origin)?.hostname ?? location.hostname;
}
