/** Text to ids. No post may throw or stall here, as that would uncover every other post. */

import { SequenceNormalizer } from "@huggingface/tokenizers";
import { Unigram } from "./unigram";

/** Normalising sorts each run of combining marks, in quadratic time. */
const PILE_OF_MARKS = /(?<![\p{M}\p{Grapheme_Extend}])[\p{M}\p{Grapheme_Extend}]{1000}/u;
/** No text this short can hold such a pile, and most posts are spared the search. */
const SHORT = 1000;

/** Gives null for a text that is too long to check. */
export type Tokenize = (text: string) => number[] | null;

export function tokenizerFrom(json: string, maxCharacters: number): Tokenize {
  const { normalizer, pre_tokenizer, model, added_tokens } = JSON.parse(json);
  if (model.type !== "Unigram" || pre_tokenizer.type !== "WhitespaceSplit" || added_tokens.length) {
    throw new Error("The model's tokenizer is of a kind that Feedveil does not read.");
  }
  const steps = new SequenceNormalizer({ type: "Sequence", normalizers: [normalizer] });
  const unigram = new Unigram(model);
  return (text) => {
    if (isTooLong(text, maxCharacters)) return null;
    const ids: number[] = [];
    for (const word of steps.normalize(text.toWellFormed()).match(/\S+/g) ?? []) {
      for (const id of unigram.idsOf(word)) ids.push(id);
    }
    return ids;
  };
}

function isTooLong(text: string, maxCharacters: number): boolean {
  if (isLongerThan(text, maxCharacters)) return true;
  if (text.length >= SHORT && PILE_OF_MARKS.test(text)) return true;
  // One character can stand for 18.
  return isLongerThan(text.normalize("NFKD"), maxCharacters);
}

function isLongerThan(text: string, codePoints: number): boolean {
  if (text.length > 2 * codePoints) return true;
  return text.length > codePoints && [...text].length > codePoints;
}
