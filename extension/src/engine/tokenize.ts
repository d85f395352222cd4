/** Text to ids. No post may throw or stall here, as that would uncover every other post. */

import { SequenceNormalizer } from "@huggingface/tokenizers";
import { Unigram } from "./unigram";

/** Normalising sorts each run of combining marks, in quadratic time, and then drops them all. */
const PILE_OF_MARKS = /[\p{M}\p{Grapheme_Extend}]{50,}/gu;
/** No text this short can stall, and most posts are spared the search. */
const SHORT = 200;

export interface Tokens {
  ids: number[];
  /** False for a text so long that only its start and its end were read. */
  isWhole: boolean;
}

export type Tokenize = (text: string) => Tokens;

export function tokenizerFrom(json: string, maxCharacters: number): Tokenize {
  const { normalizer, pre_tokenizer, model, added_tokens } = JSON.parse(json);
  if (model.type !== "Unigram" || pre_tokenizer.type !== "WhitespaceSplit" || added_tokens.length) {
    throw new Error("The model's tokenizer is of a kind that Feedveil does not read.");
  }
  const steps = new SequenceNormalizer({ type: "Sequence", normalizers: [normalizer] });
  const unigram = new Unigram(model);
  return (text) => {
    const { readable, isWhole } = readablePart(text, maxCharacters);
    const ids: number[] = [];
    for (const word of steps.normalize(readable.toWellFormed()).match(/\S+/g) ?? []) {
      for (const id of unigram.idsOf(word)) ids.push(id);
    }
    return { ids, isWhole };
  };
}

function readablePart(text: string, limit: number): { readable: string; isWhole: boolean } {
  if (text.length < SHORT) return { readable: text, isWhole: true };
  const shortened = bothEnds(text, limit);
  // One character can stand for 18.
  const expanded = shortened.replace(PILE_OF_MARKS, "").normalize("NFKD");
  const readable = bothEnds(expanded, limit);
  return { readable, isWhole: shortened === text && readable === expanded };
}

function bothEnds(text: string, codePoints: number): string {
  const fits =
    text.length <= codePoints || (text.length <= 2 * codePoints && [...text].length <= codePoints);
  return fits ? text : `${text.slice(0, codePoints / 2)}\n${text.slice(1 - codePoints / 2)}`;
}
