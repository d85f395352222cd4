/** Muted words, phrases and emoji. */

import { folded } from "./fold";

/** A letter or digit of a script that puts spaces between its words. */
const WORD_CHARACTER = String.raw`[[\p{L}\p{N}]--[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}]]`;
const WORD_OR_SYMBOL = new RegExp(String.raw`${WORD_CHARACTER}+|\p{RI}{2}|\S`, "gv");

/** The text's words and symbols with a space around each, so that only whole ones can match. */
function spaced(text: string): string {
  return ` ${folded(text).match(WORD_OR_SYMBOL)?.join(" ") ?? ""} `;
}

export function mutedWordFinder(words: string[]): (text: string) => boolean {
  const phrases = words.map(spaced).filter((phrase) => phrase.trim());
  if (phrases.length === 0) return () => false;
  return (text) => {
    const haystack = spaced(text);
    return phrases.some((phrase) => haystack.includes(phrase));
  };
}
