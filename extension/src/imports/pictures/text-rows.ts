/** Joins the words of a screenshot into rows, and sets aside the time that ends or follows one. */

import {
  around,
  type Box,
  type Colour,
  LETTER_HEIGHT,
  levelShare,
  medianColour,
  POINT,
  quantile,
} from "./boxes";

export interface Word extends Box {
  text: string;
  /** Tesseract's, of 100. */
  confidence: number;
  baseline: number;
  colour: Colour;
  contrast: number;
  bubble: Pick<Box, "left" | "right"> | null;
}

export interface Row extends Omit<Word, "confidence"> {
  /** The height of its tall letters, were it to have any. */
  size: number;
  firstWordWidth: number;
  /** The small print at its end, such as "Today at 4:02 PM". `text` is empty if that is all. */
  stamp: string;
}

const CLOCK = /(?<!\d)([01]?\d|2[0-3])[:.]([0-5]\d)(?!\d)\s*(?:([ap])\.?m)?/i;
const TALL_LETTER = /[\p{Lu}\dbdfhijkl!?'"’/]/u;
const WIDEST_GAP = 60 * POINT;

export function rowsOf(words: Word[]): Row[] {
  const groups: Word[][] = [];
  for (const word of words.filter(isLegible).sort((a, b) => a.left - b.left)) {
    const group = groups.find((each) => continues(each.at(-1) as Word, word));
    if (group) group.push(word);
    else groups.push([word]);
  }
  const rows = groups.map(rowOf).sort((a, b) => a.baseline - b.baseline);
  return rows.filter((row, index) => !isSliver(row, [rows[index - 1], rows[index + 1]]));
}

/** The page that shows between two bubbles can read as a letter, where no line would fit. */
function isSliver(row: Row, [above, below]: (Row | undefined)[]): boolean {
  if (!above?.text || !below?.text || row.text.length !== 1) return false;
  return (
    below.baseline - above.baseline < 3.3 * LETTER_HEIGHT &&
    Math.abs(row.left - above.left) > 3 * POINT
  );
}

/** Such as "16:02", from "4:02 PM". */
export function timeOfDayIn(text: string): string | null {
  const [, hour, minute, half] = text.match(CLOCK) ?? [];
  if (!hour) return null;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  return `${String(hours).padStart(2, "0")}:${minute}`;
}

/** Icons read as a doubtful sign or two. */
function isLegible({ text, confidence, top, bottom }: Word): boolean {
  if (/^[|Iil1]$/.test(text)) return bottom - top > 0.6 * LETTER_HEIGHT;
  const letters = text.match(/[\p{L}\d]/gu)?.length ?? 0;
  return letters > 2 || confidence >= (letters ? 45 : 60);
}

function continues(last: Word, word: Word): boolean {
  const isSamePaper = !last.bubble === !word.bubble && word.left < (last.bubble?.right ?? Infinity);
  const isNear = word.left - last.right < WIDEST_GAP;
  return isSamePaper && isNear && levelShare(last, word) > 0.3;
}

function rowOf(all: Word[]): Row {
  const start = stampStart(all);
  const words = start > 0 ? all.slice(0, start) : all;
  const first = words[0] as Word;
  const usual = (read: (word: Word) => number) => quantile(words.map(read), 0.5);
  return {
    ...around(words),
    text: textOf(all.slice(0, start)),
    stamp: textOf(all.slice(start)),
    baseline: usual((word) => word.baseline),
    size: usual(sizeOf),
    contrast: usual((word) => word.contrast),
    colour: medianColour(words.map((word) => word.colour)),
    firstWordWidth: first.right - first.left,
    bubble: first.bubble,
  };
}

/** People write times too. The app's own is fainter, smaller or lower than what it follows. */
function stampStart(words: Word[]): number {
  const start = words.findIndex((_, index) => {
    const [before, rest] = [words.slice(0, index), words.slice(index)];
    const usual = (some: Word[], read: (word: Word) => number) => quantile(some.map(read), 0.5);
    const [word, text] = [rest[0] as Word, textOf(rest)];
    if (!/\d/.test(text) || rest.length > 5) return false;
    const isTimeFirst = /^\W?\d{1,2}[:.]?\d\d/.test(text) && text.length <= 12;
    if (index === 0) return isTimeFirst && sizeOf(word) < 0.8 * LETTER_HEIGHT;
    const mayOpen = /^(\W?\d|today|yesterday|edited|[—·•-]$)/i.test(word.text);
    const signs = [
      word.contrast < 0.8 * usual(before, (each) => each.contrast),
      usual(rest, sizeOf) < 0.85 * usual(before, sizeOf),
      usual(rest, (each) => each.baseline) > usual(before, (each) => each.baseline) + 2 * POINT,
    ];
    return mayOpen && signs.some(Boolean);
  });
  return start < 0 ? words.length : start;
}

function sizeOf({ text, top, baseline }: Word): number {
  return (baseline - top) * (TALL_LETTER.test(text) ? 1 : text.includes("t") ? 1.12 : 1.35);
}

/** In a phone's typeface, "I", "l" and "|" are one and the same stroke. */
function textOf(words: Word[]): string {
  return words
    .map(({ text }) => text.replace(/^[|l](?=$|['’](m|ll|ve|d)\b)/, "I").replaceAll("|", "l"))
    .map((text) => text.replace(/^I(?=[eiuy]|o[^nw]|a[^n]|mf?ao)/, "l"))
    .join(" ");
}
