/** Generic mode: tells messages from a site's own interface by tags and roles alone. */

import { isElement } from "../dom";
import { emojiOf, isInline, readText } from "./text";

export const INTERFACE = `head, nav, button, label, summary, time, option, [role="navigation"],
  [role="banner"], [role="menu"], [role="menubar"], [role="tab"],
  [role="toolbar"], [role="tooltip"]`;

const MEANINGFUL = /[\p{L}\p{Extended_Pictographic}]/u;
/** Sites also make whole rows clickable, so these are interface only when their text is short. */
const CONTROL = 'a, [role="button"]';
const LABEL_WORDS = 3;
/** An element with more children than this is a list, not a sentence with formatting. */
const MAX_PIECES = 200;

/** The element that holds the whole message of which this node is a piece, if it is one. */
export function blockAround(node: Node): Element | null {
  if (!isPiece(node)) return null;
  let block = node.parentElement;
  while (block && isInline(block) && block.parentElement && isRunOfText(block.parentElement)) {
    block = block.parentElement;
  }
  return block;
}

/** Empty when the block is only a name or a label. */
export function readBlock(block: Element): string {
  const isOther = (part: Element) => !isInline(part) || part.matches(INTERFACE);
  const text = readText(block, { leaveOut: isOther, spaceSpans: true });
  if (!MEANINGFUL.test(text)) return "";
  if (text.split(/\s/, LABEL_WORDS + 1).length > LABEL_WORDS) return text;
  const unlinked = readText(block, { leaveOut: (part) => isOther(part) || part.matches(CONTROL) });
  return MEANINGFUL.test(unlinked) && !block.closest(CONTROL) ? text : "";
}

function isPiece(node: Node): boolean {
  if (node.nodeType === Node.TEXT_NODE) return MEANINGFUL.test(node.nodeValue ?? "");
  return (
    isElement(node) && node.localName === "img" && /\p{Extended_Pictographic}/u.test(emojiOf(node))
  );
}

function isRunOfText(element: Element): boolean {
  if (element === document.body) return false;
  let count = 0;
  let allInline = true;
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE && isPiece(node)) return true;
    if (++count > MAX_PIECES) return false;
    if (isElement(node) && !isInline(node) && !node.matches("button, svg, feedveil-ui")) {
      allInline = false;
    }
  }
  return allInline;
}
