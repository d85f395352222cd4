/** The two stages. docs/bundle.md sets out the same steps, which Python follows too. */

import {
  type Bundle,
  type Bytes,
  checkBundle,
  checkHash,
  fileOf,
  type Manifest,
  SECOND_LOOK,
} from "./bundle";
import { cutParts, cutWindows, isBrokenUp } from "./cuts";
import { type Graph, type Input, openGraph } from "./graph";
import { categoryScoresOf, gravityOf, highest, type Row, scoreOf } from "./score-rows";
import { type Tokenize, tokenizerFrom } from "./tokenize";

/** Of one text. A bully cannot stall the feed with a long one. */
const MOST_SECOND_LOOKS = 2;

/** What the first stage makes of a text. */
export interface FirstLook {
  row: Row;
  /** The windows and parts that need a second look, each beside its first row. */
  doubts: Input[];
  isWhole: boolean;
}

export interface Stages {
  readonly manifest: Manifest;
  firstLook(texts: string[]): Promise<FirstLook[]>;
  openSecondLook(model: Bytes): Promise<void>;
  /** The highest scores among one text's doubts. */
  secondLook(doubts: Input[]): Promise<Row>;
  close(): Promise<void>;
}

export async function createStages(bundle: Bundle): Promise<Stages> {
  const manifest = await checkBundle(bundle);
  const { window, stride, line_breaks: lineBreaks } = manifest;
  const [first, tokenize] = await Promise.all([
    openGraph(fileOf(bundle, "model.onnx"), "text_length"),
    buildTokenizer(fileOf(bundle, "tokenizer.json"), manifest),
  ]);
  const marks = {
    lineBreaks: new Set(lineBreaks),
    ends: new Set([...manifest.sentence_ends, ...lineBreaks]),
    dropped: new Set([...manifest.fillers, ...lineBreaks]),
  };
  let second: Graph | undefined;

  /** Gives each text's pieces back, each beside its row. */
  async function read(texts: Input[][]): Promise<Input[][]> {
    const rows = (await first.run(texts.flat())).values();
    return texts.map((pieces) =>
      pieces.map(({ ids }) => ({ ids, beside: rows.next().value ?? [] })),
    );
  }

  /** Harmless words beside an attack lower its score, so a doubtful text is read again in parts. */
  function partsOf(ids: number[], whole: number[]): Input[] {
    const isLong = whole.length > window;
    return cutParts(ids, window, marks)
      .filter((part) => part.length < whole.length)
      .map((part) => ({
        ids: part,
        // A long text holds more sentences than windows, and each is a chance of a false alarm.
        beside: [whole.length * (isLong ? window / part.length : 1)],
      }));
  }

  function isGrave({ beside: row }: Input): boolean {
    return gravityOf(row, manifest) === Math.max(...categoryScoresOf(row, manifest));
  }

  function doubtsAmong(readings: Input[]): Input[] {
    if (!manifest.files[SECOND_LOOK]) return [];
    const weight = ({ beside: row }: Input) => scoreOf(row) + gravityOf(row, manifest);
    return readings
      .filter(({ beside: row }) => scoreOf(row) >= manifest.second_look_from)
      .sort((a, b) => weight(b) - weight(a))
      .slice(0, MOST_SECOND_LOOKS);
  }

  return {
    manifest,
    async firstLook(given) {
      const texts = given.map(tokenize).map((tokens) => ({
        ...tokens,
        // A line break ends a sentence, but no model reads it.
        whole: tokens.ids.filter((id) => !lineBreaks.includes(id)),
      }));
      const windows = await read(
        texts.map(({ whole }) =>
          cutWindows(whole, window, stride).map((ids) => ({ ids, beside: [whole.length] })),
        ),
      );
      const parts = await read(
        texts.map(({ ids, whole }, place) =>
          isBrokenUp(ids, marks) ||
          windows[place]?.some(({ beside: row }) => scoreOf(row) >= manifest.sentence_floor)
            ? partsOf(ids, whole)
            : [],
        ),
      );
      return texts.map(({ whole, isWhole }, place) => {
        // In a short text the other words may truly soften an insult, but never a threat.
        const counted = parts[place]?.filter((part) => whole.length > window || isGrave(part));
        const readings = [...(windows[place] ?? []), ...(counted ?? [])];
        const row = highest(readings.map(({ beside }) => beside));
        return { row, doubts: doubtsAmong(readings), isWhole };
      });
    },
    async openSecondLook(model) {
      await checkHash(SECOND_LOOK, model, manifest);
      second = await openGraph(model, "first");
    },
    async secondLook(doubts) {
      if (!second) throw new Error("The second look is not open.");
      return highest(await second.run(doubts));
    },
    async close() {
      await Promise.all([first.close(), second?.close()]);
    },
  };
}

/** Waits one task, so that the browser is loading the wasm while this blocks the thread. */
async function buildTokenizer(file: Uint8Array, manifest: Manifest): Promise<Tokenize> {
  await new Promise((resume) => setTimeout(resume));
  return tokenizerFrom(new TextDecoder().decode(file), manifest.max_characters);
}
