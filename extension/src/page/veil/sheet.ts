/** The style sheet that hides a site's posts from the moment they exist until they are judged. */

import { EDIT_BOX } from "../dom";
import { anyOf } from "../read/layout";
import { STATE } from "./marks";
import veil from "./veil.css?inline";

export type Root = Document | ShadowRoot;

/** Narrows a rule's selector to the elements that are still to be taken up. */
export function untracked(selectors: string[]): string {
  return `${anyOf(selectors)}:not([${STATE}], ${EDIT_BOX}, :is(${EDIT_BOX}) *)`;
}

export function holdSheets(textSelectors: string[]): {
  page: CSSStyleSheet;
  shadow: CSSStyleSheet;
} {
  // One rule for each selector, so that the browser can index them.
  const hold = textSelectors.map(
    (selector) => `${untracked([selector])} {
      visibility: var(--feedveil-held-visibility) !important;
      opacity: var(--feedveil-held-opacity) !important;
      transition: none !important;
    }`,
  );
  return { page: sheetOf(hold.join("\n")), shadow: sheetOf([...hold, veil].join("\n")) };
}

export function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** An adopted sheet adds no node to the page, and its Content-Security-Policy cannot refuse it. */
export function adopt(root: Root, sheet: CSSStyleSheet): void {
  const sheets = adoptedBy(root);
  if (!sheets.includes(sheet)) sheets.push(sheet);
}

export function unadopt(root: Root, sheet: CSSStyleSheet): void {
  const sheets = adoptedBy(root);
  if (sheets.includes(sheet)) sheets.splice(sheets.indexOf(sheet), 1);
}

/** Older versions of Firefox let a content script reach this list only as the page sees it. */
function adoptedBy(root: Root): CSSStyleSheet[] {
  const unwrapped = import.meta.env.FIREFOX && (root as { wrappedJSObject?: Root }).wrappedJSObject;
  return (unwrapped || root).adoptedStyleSheets;
}
