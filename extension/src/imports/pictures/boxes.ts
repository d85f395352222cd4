/** Boxes and colours. A picture is scaled before it is read, so that its text has one size. */

/** Pixels to a point. A phone's screen is about 390 points wide, and its messages 16 high. */
export const POINT = 3;
export const PHONE_WIDTH = 390 * POINT;
/** The height of a "b" in a message. */
export const LETTER_HEIGHT = 12 * POINT;

export interface Size {
  width: number;
  height: number;
}

/** Red, green, blue and alpha for each pixel, row by row. */
export interface Pixels extends Size {
  data: Uint8ClampedArray;
}

/** `right` and `bottom` lie just outside it. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Colour = [red: number, green: number, blue: number];

export const widthOf = (box: Box) => box.right - box.left;
export const heightOf = (box: Box) => box.bottom - box.top;
export const middleOf = (box: Box) => (box.top + box.bottom) / 2;

export function around(boxes: Box[]): Box {
  return boxes.reduce(
    (all, box) => ({
      left: Math.min(all.left, box.left),
      top: Math.min(all.top, box.top),
      right: Math.max(all.right, box.right),
      bottom: Math.max(all.bottom, box.bottom),
    }),
    { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity },
  );
}

/** How much of the shorter one's height lies level with the other. */
export function levelShare(a: Box, b: Box): number {
  const shared = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return shared / Math.min(heightOf(a), heightOf(b));
}

export function colourAt({ data, width }: Pixels, x: number, y: number): Colour {
  const at = (y * width + x) * 4;
  return [data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0];
}

export function brightness(red: number, green: number, blue: number): number {
  return (77 * red + 150 * green + 29 * blue) >> 8;
}

export function distance(a: Colour, b: Colour): number {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? 0;
}

export function medianColour(colours: Colour[]): Colour {
  const channel = (index: 0 | 1 | 2) =>
    quantile(
      colours.map((colour) => colour[index]),
      0.5,
    );
  return [channel(0), channel(1), channel(2)];
}
