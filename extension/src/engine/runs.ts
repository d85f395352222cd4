/** Judging one sender's consecutive messages together, since an attack can be sent in pieces. */

const [MOST_MESSAGES, MOST_CHARACTERS] = [8, 80];
/**
 * A run counts when its odds are this many times those of every shorter run inside it. So "hey" is
 * not blamed for the insult after it, and chance alone seldom flags a harmless run.
 */
const GAIN = 3;

/** The places of its first and last messages. */
export type Run = readonly [first: number, last: number];

/** The messages that could be one message, in pieces. */
export function runsOf(texts: string[], senders: (string | null)[]): Run[] {
  const lengths = texts.map(
    (text) => (text.length > 2 * MOST_CHARACTERS ? text : [...text]).length,
  );
  const runs: Run[] = [];
  senders.forEach((sender, first) => {
    let characters = lengths[first] ?? 0;
    for (let last = first + 1; last < first + MOST_MESSAGES; last++) {
      characters += 1 + (lengths[last] ?? 0);
      if (sender === null || senders[last] !== sender || characters > MOST_CHARACTERS) break;
      runs.push([first, last]);
    }
  });
  return runs;
}

/** Whether a run says more than its pieces. `signsOf` gives a score, and the gravest kind's. */
export function isTelling(run: Run, signsOf: (run: Run) => number[], floor: number): boolean {
  const [first, last] = run;
  return signsOf(run).some((sign, column) => {
    if (sign < floor) return false;
    for (let from = first; from <= last; from++) {
      for (let to = from; to <= last - Number(from === first); to++) {
        if (odds(sign) < GAIN * odds(signsOf([from, to])[column] ?? 0)) return false;
      }
    }
    return true;
  });
}

function odds(chance: number): number {
  return chance / (1.001 - chance);
}
