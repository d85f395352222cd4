/** Gathers glyphs into phrases, and draws each black on white, which is all that OCR reads well. */

import {
  around,
  type Box,
  brightness,
  type Colour,
  colourAt,
  heightOf,
  LETTER_HEIGHT,
  levelShare,
  medianColour,
  middleOf,
  type Pixels,
  POINT,
  quantile,
  widthOf,
} from "./boxes";
import { emojiIn } from "./emoji";
import { findGlyphs, type Glyph } from "./glyphs";
import { bubbleAround, paperOf } from "./paper";

/** A little wider than a space. */
const WIDEST_GAP = 8 * POINT;
const LEAST_LETTER = 5 * POINT;
const MARGIN = 5 * POINT;
/** A full screen of small print has a fifth as many. A photograph can have more. */
const MAX_GLYPHS = 30_000;

/** Words that follow each other on one line. */
export interface Phrase extends Box {
  glyphs: Glyph[];
  bubble: Pick<Box, "left" | "right"> | null;
  /** A PGM file, whose first column is `imageLeft` in the picture. */
  image: Uint8Array;
  imageLeft: number;
}

export interface Writing {
  phrases: Phrase[];
  /** The usual height of its tall letters, or 0 if it has none. */
  letterHeight: number;
}

export function findWriting(picture: Pixels): Writing {
  const paper = paperOf(picture);
  const glyphs = findGlyphs(picture, paper);
  if (glyphs.length > MAX_GLYPHS) return { phrases: [], letterHeight: 0 };
  const runs = runsOf(glyphs.filter((glyph) => !isBar(glyph)));
  const heights = runs.flatMap((run) => (run.length > 3 ? run.map(heightOf) : []));
  const boxes = runs.map(around);
  const phrases = runs.flatMap((run) => {
    const box = around(run);
    const colour = paperBehind(box, paper);
    const emoji = emojiIn(box, colour, picture);
    const isClear = (glyph: Box) =>
      emoji.every(({ left, right }) => glyph.right <= left + POINT || glyph.left >= right - POINT);
    return (emoji.length ? runsOf(run.filter(isClear)) : [run]).map((kept) => ({
      ...around(kept),
      ...drawn(kept, colour, picture),
      glyphs: kept,
      bubble: bubbleAround(box, boxes, paper),
    }));
  });
  return { phrases, letterHeight: quantile(heights, 0.8) };
}

/** Such as the one beside each of Snapchat's messages, which would read as "I". */
function isBar(glyph: Glyph): boolean {
  return heightOf(glyph) > 1.45 * LETTER_HEIGHT && widthOf(glyph) < 0.4 * LETTER_HEIGHT;
}

/** Letters make the runs. Dots and commas then join the nearest, and may bridge a gap in it. */
function runsOf(glyphs: Glyph[]): Glyph[][] {
  const isLetter = (glyph: Glyph) => heightOf(glyph) >= LEAST_LETTER;
  const runs: (Box & { glyphs: Glyph[] })[] = [];
  let open: typeof runs = [];
  for (const glyph of glyphs.toSorted((a, b) => a.left - b.left)) {
    open = open.filter((run) => glyph.left - run.right <= WIDEST_GAP);
    const [run] = open
      .filter((run) =>
        isLetter(glyph)
          ? levelShare(run, glyph) > 0.55
          : glyph.bottom > run.top - 4 * POINT && glyph.top < run.bottom + POINT,
      )
      .sort((a, b) => levelShare(b, glyph) - levelShare(a, glyph));
    if (run) {
      run.glyphs.push(glyph);
      Object.assign(run, isLetter(glyph) ? around([run, glyph]) : {});
      run.right = Math.max(run.right, glyph.right);
    } else if (isLetter(glyph)) {
      const started = { ...around([glyph]), glyphs: [glyph] };
      runs.push(started);
      open.push(started);
    }
  }
  // An opening quotation mark, or the dot of an "i", can come before its run has begun.
  const taken = new Set(runs.flatMap((run) => run.glyphs));
  for (const mark of glyphs.filter((glyph) => !taken.has(glyph))) {
    const next = runs.find(
      (run) =>
        Math.abs(run.left - mark.left) < 6 * POINT &&
        mark.bottom > run.top - 4 * POINT &&
        mark.top < run.bottom,
    );
    next?.glyphs.unshift(mark);
  }
  return runs.map((run) => run.glyphs);
}

/** Sampled beyond its ends too, as the paper under an emoji takes on its colour. */
function paperBehind(box: Box, paper: Pixels): Colour {
  const y = Math.floor(middleOf(box) / POINT);
  const [first, last] = [Math.floor(box.left / POINT), Math.floor((box.right - 1) / POINT)];
  const colours: Colour[] = [];
  for (let x = Math.max(0, first - 4); x <= Math.min(paper.width - 1, last + 4); x++) {
    colours.push(colourAt(paper, x, y));
  }
  return medianColour(colours);
}

function drawn(glyphs: Glyph[], paper: Colour, picture: Pixels) {
  const box = around(glyphs);
  const [width, height] = [widthOf(box) + 2 * MARGIN, heightOf(box) + 2 * MARGIN];
  const header = new TextEncoder().encode(`P5 ${width} ${height} 255\n`);
  const image = new Uint8Array(header.length + width * height).fill(255);
  image.set(header);
  const blank = brightness(...paper);
  const contrasts = glyphs.map((glyph) => Math.abs(brightness(...glyph.colour) - blank));
  const full = Math.max(1, quantile(contrasts, 0.5));
  for (const glyph of glyphs) {
    const sign = Math.sign(brightness(...glyph.colour) - blank);
    // A glyph's soft rim lies outside its box.
    const [top, bottom] = [Math.max(0, glyph.top - 2), Math.min(picture.height, glyph.bottom + 2)];
    const [left, right] = [Math.max(0, glyph.left - 2), Math.min(picture.width, glyph.right + 2)];
    for (let y = top; y < bottom; y++) {
      const row = header.length + (y - box.top + MARGIN) * width - box.left + MARGIN;
      for (let x = left; x < right; x++) {
        const ink = (sign * (brightness(...colourAt(picture, x, y)) - blank)) / full;
        image[row + x] = 255 * (1 - Math.min(1, Math.max(0, 1.25 * ink - 0.15)));
      }
    }
  }
  return { image, imageLeft: box.left - MARGIN };
}
