/** The kinds of bullying. Their wording is the contract's, which Python reads too. */

import CATEGORIES from "../../../core/feedveil/contract/categories.json";

export { CATEGORIES };

export type Category = keyof typeof CATEGORIES;

export const CATEGORY_IDS = Object.keys(CATEGORIES) as Category[];

/** Fixed in the contract, and not only in the bundle, so that no update can make these quieter. */
export const GRAVE_CATEGORIES = CATEGORY_IDS.filter((category) => CATEGORIES[category].grave);

export function isGrave(category: Category | null): boolean {
  return category !== null && CATEGORIES[category].grave;
}

export function offersHelp(category: Category | null): boolean {
  return category !== null && CATEGORIES[category].help !== null;
}
