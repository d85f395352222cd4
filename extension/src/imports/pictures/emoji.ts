/** Emoji and profile pictures read as stray letters. Unlike any letter, they hold a solid patch. */

import {
  type Box,
  type Colour,
  colourAt,
  distance,
  heightOf,
  LETTER_HEIGHT,
  type Pixels,
  POINT,
} from "./boxes";

const PATCH = 7 * POINT;
const REACH = 9 * POINT;
const UNLIKE_PAPER = 50;

/** The stretches of a line that such pictures take up. */
export function emojiIn(line: Box, paper: Colour, picture: Pixels): Box[] {
  // Small coloured print can be smeared solid, but no emoji is so low.
  if (heightOf(line) <= LETTER_HEIGHT) return [];
  const isMarked = (x: number, y: number) =>
    distance(colourAt(picture, x, y), paper) > UNLIKE_PAPER;
  const isBlank = (x: number) => {
    for (let y = line.top; y < line.bottom; y++) if (isMarked(x, y)) return false;
    return true;
  };
  const rim = (start: number, step: number) => {
    let x = start;
    while (Math.abs(x - start) < REACH && x > line.left && x < line.right && !isBlank(x)) x += step;
    return x;
  };
  const found: Box[] = [];
  // For each row, how far the marks reach back unbroken from this column.
  const runs = new Int32Array(line.bottom - line.top);
  for (let x = line.left; x < line.right; x++) {
    let [solidRows, isSolid] = [0, false];
    for (let row = 0; row < runs.length; row++) {
      const run = isMarked(x, line.top + row) ? (runs[row] ?? 0) + 1 : 0;
      runs[row] = run;
      solidRows = run >= PATCH ? solidRows + 1 : 0;
      isSolid ||= solidRows >= PATCH;
    }
    if (isSolid && x >= (found.at(-1)?.right ?? 0)) {
      found.push({ ...line, left: rim(x - PATCH + 1, -1), right: rim(x, 1) + 1 });
    }
  }
  return found;
}
