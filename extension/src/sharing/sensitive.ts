/**
 * Which posts could out or shame a child. A post has one category, but a threat can be homophobic
 * too. Asking once too often costs a click, and once too seldom cannot be undone.
 */

import type { Category } from "../domain/categories";

const CATEGORIES: readonly Category[] = ["identity", "sexual"];
const LOWEST_SCORE = 0.15;

/**
 * "Pay or I tell them you're gay" attacks no identity, so the model scores it as blackmail alone.
 * These words never cover a post. They only make it wait, and no update can change them.
 */
const PHRASES = [
  "gays?|lesbians?|lesbo|bi|(bi|pan|homo|a)sexual|homo|queers?|dykes?|fag\\w*|lgbt\\w*",
  "trans|transgender|trann\\w+|non.?binary|deadname\\w*|pronouns|closet(ed)?|conversion therapy",
  "(com(e|es|ing)|came) out|out(ing)? (you|u)|outed",
  "(likes?|into|kiss\\w*|fanc\\w+|dating) (a |other )?(boys?|girls?|guys?|men|women)",
  "(your|ur) (secret )?(boyfriend|girlfriend|bf|gf)",
  "sex|sext\\w*|sexual\\w*|nudes?|naked|topless|porn\\w*|onlyfans|rap(e|ed|ing|ist)",
  "sluts?|whores?|virgin\\w*|pregnan\\w+|abortion|slept with|tits|boobs|dick pics?",
];
const WORDS = new RegExp(`\\b(${PHRASES.join("|")})\\b`, "i");

export function isSensitiveCategory(category: Category | null): boolean {
  return category !== null && CATEGORIES.includes(category);
}

export function hasSensitiveScore(scores: Record<Category, number>): boolean {
  return CATEGORIES.some((category) => scores[category] >= LOWEST_SCORE);
}

export function hasSensitiveWords(text: string): boolean {
  const plain = text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
  return WORDS.test(plain.replace(/[\s_]+/g, " "));
}
