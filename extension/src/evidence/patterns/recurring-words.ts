/** The words that say what messages are about. */

import { firstCharacters } from "../grouping";
import { RULES } from "./occurrence";

const STOP_WORDS = new Set(RULES.stop_words.split(" "));
const NOT_SAID = new RegExp(RULES.not_said, "g");
const OF_A_WORDS_LENGTH = new RegExp(`^.{${RULES.word_length.join()}}$`, "u");

/** Each once, in order, without links, handles, numbers or the commonest words. */
export function wordsOf(text: string): string[] {
  const plain = firstCharacters(text, RULES.characters_read).normalize("NFKC").toLowerCase();
  return [...new Set(plain.replace(NOT_SAID, "").match(/[\p{L}\p{N}]+/gu))].filter(
    (word) => OF_A_WORDS_LENGTH.test(word) && !STOP_WORDS.has(word) && /\p{L}/u.test(word),
  );
}

/** The words that are in the most texts, with how many. */
export function recurringWords(texts: string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const word of texts.flatMap(wordsOf)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= RULES.recurring_messages)
    .sort((a, b) => b[1] - a[1])
    .slice(0, RULES.recurring_words_shown);
}
