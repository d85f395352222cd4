/** Keeps a covered post from screen readers, tooltips, the tab's title and find-in-page. */

import { parentOf } from "../dom";
import { wordsOf } from "../read/text";
import { type Overrides, pageAttribute, TEXT } from "./overrides";

export const LABELS = ["aria-label", "aria-description", "title", "alt"];

const LABEL = "Covered by Feedveil";
/** `aria-labelledby` reads even a hidden element, but takes its label before its text. */
const SILENCED = { inert: "", "aria-hidden": "true", "aria-label": LABEL };
const LABELLED = LABELS.map((name) => `[${name}]`).join(", ");
/** Labels often cut a post short, so only its opening is looked for. */
const OPENING_WORDS = 5;

export function silence(element: Element, overrides: Overrides): void {
  for (const [name, value] of Object.entries(SILENCED)) overrides.set(element, name, value);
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
    if (label && repeats(label, opening)) overrides.set(other, name, LABEL);
  };
  const title = document.head?.querySelector("title");
  if (title) hideCopy(title, TEXT);
  for (const other of [...ancestorsOf(element), ...container.querySelectorAll(LABELLED)]) {
    // An emoji's alternative text inside the post is part of the post.
    if (element.contains(other)) continue;
    for (const name of LABELS) hideCopy(other, name);
  }
}

/** For a page's copy of a covered element, which nothing would otherwise put right. */
export function unsilenceCopy(element: Element): void {
  for (const name of Object.keys(SILENCED)) element.removeAttribute(name);
}

function repeats(label: string, opening: string): boolean {
  // A post of emoji alone has no words, so it is sought among the label's symbols.
  const symbols = label.replace(/[\p{L}\p{N}_]/gu, "");
  return wordsOf(label).includes(opening) || wordsOf(symbols).includes(opening);
}

function* ancestorsOf(element: Element): Generator<Element> {
  for (let parent = parentOf(element); parent; parent = parentOf(parent)) yield parent;
}
