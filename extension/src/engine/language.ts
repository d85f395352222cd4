/** Whether a text is in a language that the model cannot read. */

/** Names and addresses belong to no language. */
const NOT_WORDS = /https?:\/\/\S+|[@#][\p{L}\p{N}_]+/gu;
/** One or two odd words in our alphabet are more often slang or a name. */
const ENOUGH = /(?![a-zA-Z])\p{L}|\p{L}{2}\P{L}+\p{L}+\P{L}+\p{L}/u;
/** English must score less than this share of the best language. Chat's slang comes close to many. */
const ENGLISH_SHARE = 0.75;

export async function isForeign(text: string): Promise<boolean> {
  const words = text.slice(0, 1000).replace(NOT_WORDS, " ");
  if (!ENOUGH.test(words)) return false;
  // Building its tables would slow every wake, and English texts seldom need them.
  const { eld } = await import("eld/extrasmall");
  const scores = eld.detect(words).getScores();
  return (scores.en ?? 0) < ENGLISH_SHARE * Math.max(0, ...Object.values(scores));
}
