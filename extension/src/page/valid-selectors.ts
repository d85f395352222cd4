/** Only a page can tell whether a downloaded rule's selectors parse: a worker has no CSS. */

import type { SiteRule } from "../domain/sites/schema";

const SELECTOR_KEYS = ["text", "container", "ignore", "typedQuote", "select", "within", "unless"];

export function canRun(rules: SiteRule[]): boolean {
  const nothing = new DocumentFragment();
  try {
    for (const selector of selectorsIn(rules)) nothing.querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

function selectorsIn(value: unknown): string[] {
  if (!value || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, part]) =>
    SELECTOR_KEYS.includes(key) ? part : selectorsIn(part),
  );
}
