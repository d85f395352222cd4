/** From texts to assessments. Only a text that needs the second look waits for it. */

import type { Assessment, Strictness } from "../domain/assessment";
import type { Engine } from ".";
import { isForeign } from "./language";
import { isTelling, type Run, runsOf } from "./runs";
import { gravityOf, highest, marksOf, type Row, scoreOf } from "./score-rows";
import { otherSpellings } from "./spellings";
import type { FirstLook } from "./stages";
import { assessmentOf } from "./verdict";

/**
 * A narrowly flagged text with this many spaces is checked for its language, unless its words look
 * more English than this.
 */
const [SPACES_TO_TELL, SURELY_ENGLISH] = [4, -6];

export interface AssessOptions {
  strictness: Strictness;
  /** Who sent each text, in order. Null joins nobody. */
  senders?: (string | null)[];
}

/** A text as the first stage saw it, in all its spellings. */
interface Seen {
  row: Row;
  isWhole: boolean;
  /** Asks for the second look, once, if it is needed. */
  finalRow(): Promise<Row>;
}

export function assess(engine: Engine, texts: string[], options: AssessOptions) {
  return Promise.all(assessEach(engine, texts, options));
}

export function assessEach(engine: Engine, texts: string[], options: AssessOptions) {
  return startAssessing(engine, texts, options).assessments;
}

export function startAssessing(
  engine: Engine,
  texts: string[],
  { strictness, senders = [] }: AssessOptions,
): { firstStage: Promise<unknown>; assessments: Promise<Assessment>[] } {
  const { manifest } = engine;
  const threshold = manifest.thresholds[strictness];
  const runs = runsOf(texts, senders);
  const textOf = ([first, last]: Run) => texts.slice(first, last + 1).join(" ");

  const firstPass = lookAt(engine, [...texts, ...runs.map(textOf)]).then((seen) => {
    const signsOf = (run: Run) => {
      const { row } = seen(textOf(run));
      return [scoreOf(row), gravityOf(row, manifest)];
    };
    const floor = Math.min(threshold, manifest.second_look_from);
    return { seen, telling: runs.filter((run) => isTelling(run, signsOf, floor)) };
  });

  const assessments = texts.map(async (text, place) => {
    const { seen, telling } = await firstPass;
    const around = telling.filter(([first, last]) => first <= place && place <= last);
    const own = seen(text);
    const [row, ...joined] = await Promise.all([
      own.finalRow(),
      ...around.map((run) => seen(textOf(run)).finalRow()),
    ]);
    const isNarrow =
      scoreOf(row) >= threshold &&
      scoreOf(row) < manifest.thresholds.relaxed &&
      text.split(" ").length > SPACES_TO_TELL;
    const mayBeForeign = marksOf(own.row, manifest).foreignness > (isNarrow ? SURELY_ENGLISH : 0);
    const isUnread = mayBeForeign && isForeign(text);
    const unchecked = own.isWhole ? (isUnread ? "language" : null) : "length";
    const flagged = joined.filter((run) => scoreOf(run) >= threshold);
    return assessmentOf(highest([row, ...flagged]), unchecked, manifest, strictness);
  });
  return { firstStage: firstPass, assessments };
}

async function lookAt(engine: Engine, texts: string[]): Promise<(text: string) => Seen> {
  const spelt = [...new Set(texts)].map((text) => [text, ...otherSpellings(text)] as const);
  const looks = await engine.firstLook(spelt.flat());
  const settled = ({ row, doubts }: FirstLook) => (doubts.length ? engine.secondLook(doubts) : row);
  const seen = new Map<string, Seen>();
  let next = 0;
  for (const spellings of spelt) {
    const own = looks.slice(next, next + spellings.length);
    next += spellings.length;
    let finalRow: Promise<Row> | undefined;
    seen.set(spellings[0], {
      row: highest(own.map(({ row }) => row)),
      isWhole: own.every(({ isWhole }) => isWhole),
      finalRow: () => (finalRow ??= Promise.all(own.map(settled)).then(highest)),
    });
  }
  return (text) => seen.get(text) as Seen;
}
