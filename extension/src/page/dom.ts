/** Moving about a page whose tree may pass through shadow roots. */

import { browser } from "wxt/browser";
import { SHADOW_HOST_MARK } from "./shadow-host-mark";

export const EDIT_BOX = `textarea, select, [contenteditable]:not([contenteditable="false"]),
  input:not([type="checkbox"], [type="radio"], [type="hidden"])`;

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

/** Closed roots too, which are slower to ask for, so only where the page hook saw one attached. */
export function shadowRootOf(element: Element): ShadowRoot | null {
  if (element.shadowRoot || !element.hasAttribute(SHADOW_HOST_MARK)) return element.shadowRoot;
  return import.meta.env.FIREFOX
    ? (element as Element & { openOrClosedShadowRoot: ShadowRoot | null }).openOrClosedShadowRoot
    : browser.dom.openOrClosedShadowRoot(element as HTMLElement);
}

function hostOf(node: Node): Element | null {
  return node.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? ((node as ShadowRoot).host ?? null) : null;
}
