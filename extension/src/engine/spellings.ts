/**
 * Other ways to read a text, for disguises that a normaliser's replacements cannot undo. Each is
 * scored beside the text itself, so that a disguised part cannot hide a plain one.
 */

import LETTERS from "../../../core/feedveil/contract/upside_down.json";

const UPRIGHT = new Map([...LETTERS.turned].map((letter, at) => [letter, LETTERS.upright[at]]));
const TURNED = new RegExp(`[${LETTERS.telling}]`, "u");
/** A screen shows this run from right to left. */
const OVERRIDDEN = /\u202e([^\u202c\n]*)/g;
/** The normaliser would drop these as handles. */
const WORDS_AS_HANDLES = /^\s*@[^\s@]+\s+@[^\s@]+\s*$|@[^\s@]+\s+@[^\s@]+\s+@/;

export function otherSpellings(text: string): string[] {
  const found: string[] = [];
  if (WORDS_AS_HANDLES.test(text)) found.push(text.replaceAll("@", ""));
  if (text.includes("\u202e")) found.push(text.replace(OVERRIDDEN, (_, run) => reversed(run)));
  if (TURNED.test(text)) {
    const upright = Array.from(text, (letter) => UPRIGHT.get(letter) ?? letter).join("");
    found.push(reversed(upright), upright);
  }
  return found;
}

function reversed(text: string): string {
  return [...text].reverse().join("");
}
