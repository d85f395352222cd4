/** The picture without its writing: the wallpaper and the bubbles, at one pixel to a point. */

import {
  type Box,
  type Colour,
  colourAt,
  distance,
  levelShare,
  middleOf,
  type Pixels,
  POINT,
} from "./boxes";

/** Writing fills less than half of a square this far around, so a median leaves none of it. */
const RADIUS = 9;
/** The palest bubbles differ from their page by 15 of 255. */
const EDGE = 9;
const EDGE_WIDTH = 9;
const WIDEST_EMOJI = 130;

export function paperOf(picture: Pixels): Pixels {
  const [width, height] = [Math.ceil(picture.width / POINT), Math.ceil(picture.height / POINT)];
  const paper = { width, height, data: new Uint8ClampedArray(width * height * 4) };
  const plane = new Uint8Array(width * height);
  for (let channel = 0; channel < 3; channel++) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        plane[y * width + x] = picture.data[(y * picture.width + x) * POINT * 4 + channel] ?? 0;
      }
    }
    for (let y = 0; y < height; y++) medianRow(plane, y, paper, channel);
  }
  return paper;
}

/** Huang's median filter: a histogram of the window slides along the row. */
function medianRow(plane: Uint8Array, y: number, paper: Pixels, channel: number): void {
  const { width, height, data } = paper;
  const [first, last] = [Math.max(0, y - RADIUS), Math.min(height - 1, y + RADIUS)];
  const counts = new Int32Array(256);
  let [median, below, total] = [0, 0, 0];
  const count = (x: number, change: number) => {
    for (let row = first; row <= last; row++) {
      const value = plane[row * width + x] ?? 0;
      counts[value] = (counts[value] ?? 0) + change;
      if (value < median) below += change;
    }
    total += change * (last - first + 1);
  };
  for (let x = -RADIUS; x < width; x++) {
    if (x + RADIUS < width) count(x + RADIUS, 1);
    if (x > RADIUS) count(x - RADIUS - 1, -1);
    while (below > total / 2) below -= counts[--median] ?? 0;
    while (below + (counts[median] ?? 0) <= total / 2) below += counts[median++] ?? 0;
    if (x >= 0) data[(y * width + x) * 4 + channel] = median;
  }
}

/**
 * The bubble's left and right edges. Null for a line that is written on the page itself. Blurred
 * writing tints the paper, so no edge is sought under the `others` that lie level with the line.
 */
export function bubbleAround(
  line: Box,
  others: Box[],
  paper: Pixels,
): Pick<Box, "left" | "right"> | null {
  const y = Math.floor(middleOf(line) / POINT);
  const level = others.filter((other) => levelShare(other, line) > 0.3);
  const isClear = (x: number) =>
    x >= 0 &&
    x < paper.width &&
    level.every(({ left, right }) => x < left / POINT - 2 || x > right / POINT + 1);
  // As it does after a few emoji, or a profile picture.
  const comesBack = (colour: Colour, from: number, step: number) => {
    let alike = 0;
    for (let x = from; alike < 3 && Math.abs(x - from) < WIDEST_EMOJI; x += step) {
      const isAlike = isClear(x) && distance(colourAt(paper, x, y), colour) < EDGE - 2;
      alike = isAlike ? alike + 1 : 0;
    }
    return alike === 3;
  };
  const edge = (start: number, step: number) => {
    const inside: Colour[] = [];
    for (let x = Math.round(start / POINT) + step; x >= 0 && x < paper.width; x += step) {
      if (!isClear(x)) continue;
      const colour = colourAt(paper, x, y);
      // JPEG smears a change of hue over several points.
      const before = inside.at(-EDGE_WIDTH) ?? inside[0] ?? colour;
      if (distance(colour, before) <= EDGE) inside.push(colour);
      else if (!comesBack(before, x, step)) return x * POINT;
    }
    return null;
  };
  const [left, right] = [edge(line.left, -1), edge(line.right, 1)];
  return left !== null && right !== null ? { left, right } : null;
}
