/** Finds the marks that stand out from the paper, whether dark on light or light on dark. */

import {
  type Box,
  brightness,
  type Colour,
  colourAt,
  heightOf,
  type Pixels,
  POINT,
  widthOf,
} from "./boxes";

/** Wallpaper patterns and JPEG's ripples stay below this, of 255. */
const LEAST_CONTRAST = 42;
/** The paper's corners are only this exact, in points. */
const SLACK = 3;

/** A letter, part of one, or several that touch. */
export interface Glyph extends Box {
  /** Where it stands out most. */
  colour: Colour;
  contrast: number;
}

export function findGlyphs(picture: Pixels, paper: Pixels): Glyph[] {
  const ink = inkOf(picture, paper);
  const glyphs: Glyph[] = [];
  for (let at = 0; at < ink.length; at++) {
    if (ink[at]) glyphs.push(takeGlyph(ink, at, picture));
  }
  return glyphs.filter(mayBeWriting);
}

function mayBeWriting(glyph: Glyph): boolean {
  const [width, height] = [widthOf(glyph) / POINT, heightOf(glyph) / POINT];
  const isRule = width > 20 && height < 5;
  return width * height >= 1 && height <= 40 && !isRule;
}

/** How far each pixel lies outside the shades of the paper near it. A bubble's rim lies inside. */
function inkOf({ data, width, height }: Pixels, paper: Pixels): Uint8Array {
  const shades = new Uint8Array(paper.width * paper.height);
  for (let at = 0; at < shades.length; at++) shades[at] = shadeAt(paper.data, at);
  const darkest = spread(shades, paper.width, Math.min);
  const lightest = spread(shades, paper.width, Math.max);
  const ink = new Uint8Array(width * height);
  // The outermost pixels stay blank, so that a glyph never runs from one row into the next.
  for (let y = 1; y < height - 1; y++) {
    const row = Math.floor(y / POINT) * paper.width;
    for (let x = 1; x < width - 1; x++) {
      const [shade, cell] = [shadeAt(data, y * width + x), row + Math.floor(x / POINT)];
      const contrast = Math.max((darkest[cell] ?? 0) - shade, shade - (lightest[cell] ?? 0));
      if (contrast >= LEAST_CONTRAST) ink[y * width + x] = contrast;
    }
  }
  return ink;
}

function shadeAt(data: Uint8ClampedArray, at: number): number {
  return brightness(data[4 * at] ?? 0, data[4 * at + 1] ?? 0, data[4 * at + 2] ?? 0);
}

function spread(shades: Uint8Array, width: number, pick: typeof Math.min): Uint8Array {
  const along = (from: Uint8Array, step: number) =>
    from.map((own, at) => {
      let picked = own;
      for (let offset = -SLACK; offset <= SLACK; offset++) {
        picked = pick(picked, from[at + offset * step] ?? own);
      }
      return picked;
    });
  return along(along(shades, 1), width);
}

/** Wipes the ink that is joined to `start`. */
function takeGlyph(ink: Uint8Array, start: number, picture: Pixels): Glyph {
  const { width } = picture;
  const box = { left: width, top: Math.floor(start / width), right: 0, bottom: 0 };
  let [contrast, strongest] = [0, start];
  const waiting: number[] = [];
  const take = (at: number) => {
    const value = ink[at];
    if (!value) return;
    if (value > contrast) [contrast, strongest] = [value, at];
    ink[at] = 0;
    waiting.push(at);
  };
  take(start);
  for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
    const x = at % width;
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x + 1);
    box.bottom = Math.max(box.bottom, (at - x) / width + 1);
    take(at - 1);
    take(at + 1);
    take(at - width);
    take(at + width);
  }
  const colour = colourAt(picture, strongest % width, Math.floor(strongest / width));
  return { ...box, contrast, colour };
}
