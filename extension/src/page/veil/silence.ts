/** Keeps a covered post out of the labels, tooltips and tab title that repeat it. */

import { parentOf } from "../dom";
import { wordsOf } from "../read/text";
import { KEPT } from "./marks";
import { type Overrides, pageAttribute, TEXT } from "./overrides";

export const LABELS = ["aria-label", "aria-description", "title"];
export const COVERED_LABEL = "Covered by Feedveil";

const LABELLED = LABELS.map((name) => `[${name}]`).join(", ");
/** Labels often cut a post short, so only its opening is looked for. */
const OPENING_WORDS = 5;

/** `aria-labelledby` reads even a hidden element, but takes its label before its text. */
export function silence(element: Element, overrides: Overrides): void {
  for (const part of [element, ...element.querySelectorAll(`[id]:not([${KEPT}], [${KEPT}] *)`)]) {
    if (part.id) overrides.set(part, "aria-label", COVERED_LABEL);
  }
}

export function hideCopies(
  text: string,
  element: Element,
  container: Element,
  overrides: Overrides,
): void {
  const opening = ` ${wordsOf(text.slice(0, 500)).trim().split(" ", OPENING_WORDS).join(" ")} `;
  const hideCopy = (other: Element, name: string) => {
    const label = pageAttribute(other, name);
    if (label && repeats(label, opening)) overrides.set(other, name, COVERED_LABEL);
  };
  const title = document.head?.querySelector("title");
  if (title) hideCopy(title, TEXT);
  for (const other of [...ancestorsOf(element), ...container.querySelectorAll(LABELLED)]) {
    if (element.contains(other)) continue;
    for (const name of LABELS) hideCopy(other, name);
  }
}

/** For a page's copy of a covered element, which nothing would otherwise put right. */
export function unsilenceCopy(element: Element): void {
  if (element.ariaLabel === COVERED_LABEL) element.removeAttribute("aria-label");
}

function repeats(label: string, opening: string): boolean {
  // A post of emoji alone has no words, so it is sought among the label's symbols.
  const symbols = label.replace(/[\p{L}\p{N}_]/gu, "");
  return wordsOf(label).includes(opening) || wordsOf(symbols).includes(opening);
}

function* ancestorsOf(element: Element): Generator<Element> {
  for (let parent = parentOf(element); parent; parent = parentOf(parent)) yield parent;
}
