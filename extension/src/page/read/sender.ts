/** The sender's name, where it is written before their message or marked as an author's. */

import { isElement } from "../dom";
import { hasWords, readText } from "./text";

export const AUTHOR_MARKUP = `[rel~="author"], [itemprop="author"], .author, .user, .name, .nick,
  [class$="-author"], [class$="_author"], [class*="username" i], [class*="user-name"], .sender`;

const MAX_NAME_LENGTH = 40;
const MAX_NAME_WORDS = 4;
const TYPED_NAME = new RegExp(`^([^:\\n]{1,${MAX_NAME_LENGTH}}):\\s+(.+)$`, "s");

export interface Sender {
  element: Element;
  name: string;
}

/** A name in an element of its own, at the start of a line such as "<b>Owl</b>: hello". */
export function leadingName(line: Element): Sender | null {
  const element = firstWordsIn(line)?.parentElement;
  if (!element || element === line) return null;
  const written = element.textContent?.trim() ?? "";
  const name = nameIn(written);
  if (!name) return null;
  const whole = line.textContent ?? "";
  const rest = whole.slice(whole.indexOf(written) + written.length).trim();
  const marked = element.closest(AUTHOR_MARKUP);
  const isName =
    written.endsWith(":") || rest.startsWith(":") || (marked !== line && line.contains(marked));
  return isName && withoutColon(rest) ? { element, name } : null;
}

/** One word set apart at the start of a line, which may be a name or part of the message. */
export function leadingWord(line: Element): Element | null {
  const element = firstWordsIn(line)?.parentElement;
  const word = element?.textContent?.trim() ?? "";
  if (!element?.nextSibling || element === line || !nameIn(word) || hasWords(word, 2)) return null;
  const { nextSibling: next } = element;
  return isElement(next) || /^\s/.test(next.nodeValue ?? "") ? element : null;
}

/** "Owl: hello" as plain text. Anyone can type that, so it says little about who did. */
export function typedName(text: string): { name: string; rest: string } | null {
  const [, name, rest] = TYPED_NAME.exec(text) ?? [];
  return name && rest ? { name, rest } : null;
}

export function withoutColon(text: string): string {
  return text.replace(/^:\s+/, "");
}

/** The last name that the row marks as an author's before this text, unless it marks two. */
export function markedName(row: Element, text: Element): string | null {
  const names = new Set<string | null>();
  for (const element of row.querySelectorAll(AUTHOR_MARKUP)) {
    if (text.compareDocumentPosition(element) !== Node.DOCUMENT_POSITION_PRECEDING) {
      if (element.contains(text)) continue;
      break;
    }
    names.add(nameIn(readText(element)));
  }
  names.delete(null);
  return names.size === 1 ? ([...names][0] ?? null) : null;
}

function nameIn(written: string): string | null {
  if (written.length > MAX_NAME_LENGTH || hasWords(written, MAX_NAME_WORDS + 1)) return null;
  return written.replace(/\p{Bidi_Control}|\s*:$/gu, "") || null;
}

function firstWordsIn(line: Element): Node | null {
  if (!line.firstElementChild) return null;
  const { FILTER_ACCEPT, FILTER_REJECT, FILTER_SKIP, SHOW_ALL } = NodeFilter;
  const walker = document.createTreeWalker(line, SHOW_ALL, (node) => {
    if (isElement(node)) return node.matches("time, svg") ? FILTER_REJECT : FILTER_SKIP;
    const isWords = node.nodeType === Node.TEXT_NODE && /\p{L}|\d{3}/u.test(node.nodeValue ?? "");
    return isWords ? FILTER_ACCEPT : FILTER_SKIP;
  });
  return walker.nextNode();
}
