/** Text to ids. No post may throw or stall here, as that would uncover every other post. */

import type { Tokenizer } from "@huggingface/tokenizers";

/** Normalising sorts each run of combining marks, in quadratic time. */
const PILE_OF_MARKS = /(?<![\p{M}\p{Grapheme_Extend}])[\p{M}\p{Grapheme_Extend}]{1000}/u;

/** Null for a text that is too long to check. */
export function idsOf(tokenizer: Tokenizer, text: string, maxCharacters: number): number[] | null {
  if (isLongerThan(text, maxCharacters) || PILE_OF_MARKS.test(text)) return null;
  // One character can stand for 18.
  if (isLongerThan(text.normalize("NFKD"), maxCharacters)) return null;
  try {
    return tokenizer.encode(text.toWellFormed(), { add_special_tokens: false }).ids;
  } catch (error) {
    // The library passes a word's pieces as arguments, and a long enough word overflows the stack.
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function isLongerThan(text: string, codePoints: number): boolean {
  if (text.length > 2 * codePoints) return true;
  return text.length > codePoints && [...text].length > codePoints;
}
