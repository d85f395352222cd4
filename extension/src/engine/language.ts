/** Whether a text is in a language that the model cannot read. */

// lazy-tables.config.ts keeps its tables out of the time that a wake takes.
import { eld } from "eld/extrasmall";

/** Names, addresses and laughter belong to no language. */
const NOT_WORDS = /https?:\/\/\S+|[@#][\p{L}\p{N}_]+|\b[aehjx]{4,}\b/gu;
/** One or two odd words in our alphabet are more often slang or a name. */
const ENOUGH = /(?![a-zA-Z])\p{L}|\p{L}{2}\P{L}+\p{L}+\P{L}+\p{L}/u;
/**
 * Slang comes close to many languages. So the best must score this well, unless the letters are
 * foreign too, and English less than this share of it. Python's eld scores on another scale.
 */
const [LOWEST_SCORE, ENGLISH_SHARE] = [0.68, 0.75];

export function isForeign(text: string): boolean {
  const all = text.slice(0, 1000).toLowerCase().replace(NOT_WORDS, " ").match(/\S+/g);
  const words = [...new Set(all)].join(" ");
  if (!ENOUGH.test(words)) return false;
  const scores = eld.detect(words).getScores();
  const best = Math.max(0, ...Object.values(scores));
  const isClear = best >= LOWEST_SCORE || /\P{ASCII}/u.test(words);
  return isClear && (scores.en ?? 0) < ENGLISH_SHARE * best;
}
