/** Accents, invisible characters and skin tones, none of which make a different word or emoji. */
const DECORATION = /[\p{M}\p{Grapheme_Extend}\p{Cf}\p{Emoji_Modifier}]/gu;

/** For comparing what the user typed with a post, whatever its letter case or styling. */
export function folded(text: string): string {
  // Beforehand too, because normalising sorts each run of marks in quadratic time.
  const plain = text.replace(DECORATION, "").normalize("NFKD").replace(DECORATION, "");
  return plain.toLowerCase().replaceAll("’", "'");
}
