/** Divides the text that no rule claims into blocks, each of which is read and covered as one. */

import { isElement, parentOf } from "../dom";
import type { Layout } from "./layout";
import { emojiOf, isInline, isNeverText, MEANINGFUL, readText } from "./text";

const NEVER_IN_A_SENTENCE = 'time, [role="button"], a[href="#"]';
const CONTROL_NAME = /^\s*(reply|like|report|share|quote|edit|delete)\s*$/i;
/** An element with more children than this is a list, not a sentence with formatting. */
const MAX_PIECES = 200;

/** The element that holds the whole text of which this node is a piece, if it is one. */
export function blockAround(node: Node, layout: Layout): Element | null {
  if (!isPiece(node)) return hasDescription(node) ? (node as Element) : null;
  let block = parentOf(node);
  while (block?.parentElement && !standsApart(block, layout) && isRunOfText(block.parentElement)) {
    block = block.parentElement;
  }
  return block;
}

/** `apart` is given the parts that are blocks of their own, and may come with some. */
export function readBlock(block: Element, layout: Layout, apart: Element[] = []): string {
  const given = [...apart];
  apart.length = 0;
  const leaveOut = (part: Element) => given.includes(part) || standsApart(part, layout);
  const text =
    block.localName === "img"
      ? (block.getAttribute("alt") ?? "")
      : readText(block, { leaveOut, apart, spaceSpans: true });
  return MEANINGFUL.test(text) ? text : "";
}

function standsApart(element: Element, layout: Layout): boolean {
  if (!isInline(element) || element.matches(NEVER_IN_A_SENTENCE)) return true;
  if (element.localName === "img") return /\s/.test(element.getAttribute("alt") ?? "");
  if (element.localName === "a" && isLoneLink(element)) return true;
  return layout.hasRuleFor(element);
}

function isLoneLink(link: Element): boolean {
  const beside = [link.previousSibling, link.nextSibling];
  return CONTROL_NAME.test(link.textContent ?? "") || !beside.some((node) => node && isPiece(node));
}

function isPiece(node: Node): boolean {
  if (node.nodeType === Node.TEXT_NODE) return MEANINGFUL.test(node.nodeValue ?? "");
  return isImage(node) && /\p{Extended_Pictographic}/u.test(emojiOf(node));
}

export function hasDescription(node: Node): boolean {
  return isImage(node) && /\p{L}/u.test(node.getAttribute("alt") ?? "");
}

function isImage(node: Node): node is Element {
  return isElement(node) && node.localName === "img";
}

function isRunOfText(element: Element): boolean {
  if (element === document.body) return false;
  let count = 0;
  let allInline = true;
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE && isPiece(node)) return true;
    if (++count > MAX_PIECES) return false;
    if (isElement(node) && !isInline(node) && !isNeverText(node) && !node.matches("button, svg")) {
      allInline = false;
    }
  }
  return allInline;
}
