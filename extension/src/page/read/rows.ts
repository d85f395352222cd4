/** Where no rule says which text is a message, the row that it stands in does. */

import { closest, parentOf } from "../dom";
import { AUTHOR_MARKUP } from "./sender";
import { hasWords } from "./text";

const NAMES_OF_OTHER_TEXT = ["caption", "subtitle", "empty", "placeholder", "toast", "tooltip"];
const INTERFACE = `head, nav, label, time, option, th, caption, svg, img,
  [role="navigation"], [role="banner"], [role="menu"], [role="menubar"], [role="tab"],
  [role="toolbar"], [role="tooltip"], [role="status"], [role="alert"]`;
/** These may hold a message, as a title or a link, but a short one is a name or a label. */
const LABEL = `a, button, summary, [role="button"], h1, h2, h3, h4, h5, h6, ${AUTHOR_MARKUP}`;
const LABEL_WORDS = 3;
const ROW = `article, li, tr, [role="article"], [role="listitem"], [role="row"], [role="comment"],
  [role="log"] > *, [role="feed"] > *`;
const ROW_NAME = /comment|message|msg|post|chat|repl[yi]|thread|feed|(^|[^a-z])log/i;
const OTHER_NAME = new RegExp(`${NAMES_OF_OTHER_TEXT.join("|")}|timestamp`, "i");
const MAX_DEPTH = 7;

export function isNeverMessage(element: Element): boolean {
  const near = [element, element.parentElement ?? element];
  return closest(element, INTERFACE) !== null || near.some((one) => OTHER_NAME.test(namesOf(one)));
}

/**
 * The row of which this text is the message, or null if it is none. `onKnownSite` asks for more,
 * since there most text that the rule misses is the site's own.
 */
export function rowOf(block: Element, text: string, onKnownSite: boolean): Element | null {
  const mayBeShort = !onKnownSite && !block.matches(LABEL) && !block.closest("a, button");
  if (!(mayBeShort || hasWords(text, LABEL_WORDS)) || isNeverMessage(block)) return null;
  // Such as "3 minutes ago", which changes in place and must not blink.
  if (/^\d/.test(text) && !hasWords(text, LABEL_WORDS + 1)) return null;
  if (onKnownSite && closest(block, 'aside, [role="complementary"]')) return null;

  let named: Element | null = null;
  let element: Element | null = block;
  for (let depth = 0; element && element !== document.body && depth < MAX_DEPTH; depth++) {
    const names = namesOf(element);
    if (OTHER_NAME.test(names)) return null;
    if (element.matches(ROW) || hasLookAlike(element)) return element;
    if (!onKnownSite && ROW_NAME.test(names)) named ??= element;
    element = parentOf(element);
  }
  return named ?? (!onKnownSite && isAmongLines(block) ? block : null);
}

/** The plainest chat is a list of bare paragraphs. */
function isAmongLines(block: Element): boolean {
  const isLine = (one: Element | null) =>
    one?.localName === block.localName && !one.id && !one.className && !one.querySelector("div, p");
  const beside = [block.previousElementSibling, block.nextElementSibling];
  return block.matches(":is(div, p):not([role])") && isLine(block) && beside.some(isLine);
}

function namesOf(element: Element): string {
  return `${element.id} ${element.getAttribute("class") ?? ""}`;
}

/** Lists often put a separator between their rows. */
function hasLookAlike(row: Element): boolean {
  const { previousElementSibling: before, nextElementSibling: after } = row;
  const near = [before, after, before?.previousElementSibling, after?.nextElementSibling];
  const classes = row.getAttribute("class");
  return near.some(
    (other) =>
      other?.localName === row.localName &&
      ((classes && classes === other.getAttribute("class")) || hasSameParts(row, other)),
  );
}

function hasSameParts(row: Element, other: Element): boolean {
  const count = row.childElementCount;
  if (count < 3 || count > 20 || count !== other.childElementCount) return false;
  return [...row.children].every((part, at) => part.localName === other.children[at]?.localName);
}
