/** An element's text as a person reads it. */

import { EDIT_BOX, isElement, shadowRootOf } from "../dom";

/** Well past what the model takes, so a text that is cut here is still covered as unchecked. */
const MAX_LENGTH = 300_000;
/** As deep as browsers parse. Scripts can nest further, which would overflow the stack. */
const MAX_DEPTH = 512;

const NEVER_TEXT = new Set("script style template noscript title desc feedveil-ui".split(" "));

const INLINE = new Set(
  `a abbr b bdi bdo big br cite code del em font i img ins kbd mark q ruby s samp small span strike
  strong sub sup time tspan tt u var wbr`.split(/\s+/),
);

export const MEANINGFUL = /[\p{L}\p{Extended_Pictographic}]/u;

export function isInline(element: Element): boolean {
  return INLINE.has(element.localName);
}

export function isNeverText(element: Element): boolean {
  return NEVER_TEXT.has(element.localName);
}

interface Options {
  leaveOut?: (part: Element) => boolean;
  /** Is given each part that was left out, and each edit box. */
  apart?: Element[];
  /** With no rule to say otherwise, spans side by side are separate things: a name and a message. */
  spaceSpans?: boolean;
}

/** Unlike `innerText`, this needs no layout, reads hidden text and keeps emoji that are images. */
export function readText(element: Element, { leaveOut, apart, spaceSpans }: Options = {}): string {
  let text = "";
  const read = (parent: Node, depth: number) => {
    for (let node = parent.firstChild; node && text.length <= MAX_LENGTH; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
      if (!isElement(node) || isNeverText(node)) continue;
      if (leaveOut?.(node) || node.matches(EDIT_BOX)) apart?.push(node);
      else if (node.localName === "img") text += emojiOf(node);
      else if (node.localName === "br") text += "\n";
      else if (depth === MAX_DEPTH) text += node.textContent;
      else if (isInline(node)) {
        text += gapBefore(node, spaceSpans);
        read(node, depth + 1);
      } else {
        text += "\n";
        read(node, depth + 1);
        text += "\n";
      }
    }
  };
  read(element.firstChild ? element : (shadowRootOf(element) ?? element), 0);
  if (text.length > MAX_LENGTH) return text.slice(0, MAX_LENGTH);
  return text.replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " ")).trim();
}

function gapBefore(element: Element, spaceSpans = false): string {
  const previous = element.previousSibling;
  if (element.localName !== "span" || !previous || !isElement(previous)) return "";
  // Each paragraph gets a direction of its own, also where it is written as a span.
  if (element.hasAttribute("dir") && previous.hasAttribute("dir")) return "\n";
  return spaceSpans ? " " : "";
}

/** An emoji's or emote's alternative text is one word; a photo's is a description. */
export function emojiOf(image: Element): string {
  const alternative = image.getAttribute("data-plain-text") ?? image.getAttribute("alt") ?? "";
  return /\s/.test(alternative) ? "" : alternative;
}

export function hasWords(text: string, atLeast: number): boolean {
  return text.trim().split(/\s+/, atLeast).length === atLeast;
}

/** Lower-case words with a space around each, to compare texts whatever their formatting. */
export function wordsOf(text: string): string {
  const lower = text.toLowerCase();
  const words = lower.match(/[\p{L}\p{N}_]+/gu) ?? lower.match(/\S/gu) ?? [];
  return ` ${words.join(" ")} `;
}
