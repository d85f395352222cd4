/** Where a text lies on screen, and where a bar can go without making anything overflow. */

import { blockOf, isElement, parentOf } from "../dom";
import { isNeverText } from "../read/text";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Where a bar goes once it has said how much of the `room` it takes. */
export interface Spot {
  room: number;
  at(width: number): { bar: Box; patches: Box[] };
}

const MAX_PIECES = 200;
const MAX_LINES = 60;
const BAR_HEIGHT = 26;
const SMALLEST_BAR = 24;
const FINGER = 32;
const GAP = 4;

/** The text nodes and pictures that make up an element's own text, in order. */
export function* piecesOf(element: Element, apart: Element[]): Generator<Node> {
  const { FILTER_ACCEPT, FILTER_REJECT, FILTER_SKIP, SHOW_ELEMENT, SHOW_TEXT } = NodeFilter;
  const walker = document.createTreeWalker(element, SHOW_ELEMENT | SHOW_TEXT, (node) => {
    if (!isElement(node)) return /\S/.test(node.nodeValue ?? "") ? FILTER_ACCEPT : FILTER_SKIP;
    if (isNeverText(node) || apart.includes(node)) return FILTER_REJECT;
    return node.localName === "img" ? FILTER_ACCEPT : FILTER_SKIP;
  });
  for (let count = 0; count < MAX_PIECES && walker.nextNode(); count++) yield walker.currentNode;
}

/** One box for each line of the text that lies within `bounds`. */
export function linesOf(element: Element, apart: Element[], bounds: Box): Box[] {
  const pieces = [...piecesOf(element, apart)];
  const range = document.createRange();
  const lines: Box[] = [];
  for (const piece of pieces.length > 0 ? pieces : [element]) {
    range.selectNodeContents(piece);
    for (const rect of (isElement(piece) ? piece : range).getClientRects()) {
      const box = overlap(rect, bounds);
      if (box.right - box.left < 1 || box.bottom - box.top < rect.height / 2) continue;
      const last = lines.at(-1);
      const middle = (box.top + box.bottom) / 2;
      if (last && middle > last.top && middle < last.bottom)
        lines[lines.length - 1] = union(last, box);
      else if (lines.push(box) === MAX_LINES) return lines;
    }
  }
  return lines;
}

/** Over the first line. A text that has its block to itself gets one patch, and the block's room. */
export function spotOver(lines: [Box, ...Box[]], block: Box, fillsBlock: boolean): Spot {
  const [first] = lines;
  const lineHeight = first.bottom - first.top;
  const across = fillsBlock ? block : first;
  const height = fillsBlock ? BAR_HEIGHT : Math.min(BAR_HEIGHT, lineHeight);
  const top = lineHeight > BAR_HEIGHT * 2 ? first.top : middleOf(first) - height / 2;
  return {
    room: across.right - across.left,
    at(width) {
      const isAlone = width <= SMALLEST_BAR;
      const taken = isAlone ? Math.max(width, first.right - first.left) : width;
      const bar = inside(block, boxAt(first.left, top, taken, height));
      return { bar, patches: fillsBlock ? [lines.reduce(union, bar)] : lines };
    },
  };
}

/** After the last line, so that the text can be read; where that is taken, above its end. */
export function spotBeside(lines: [Box, ...Box[]], block: Box, element: Element): Spot {
  const [first] = lines;
  const last = lines.at(-1) ?? first;
  const bounds = union(clipOf(element), last);
  const height = Math.min(BAR_HEIGHT, Math.max(last.bottom - last.top + 2, 18));
  const left = last.right + GAP;
  const limit = Math.min(bounds.right, startOfNext(element, last));
  const after = (width: number) => boxAt(left, middleOf(last) - height / 2, width, height);
  const above = boxAt(first.right - SMALLEST_BAR, first.top - height, SMALLEST_BAR, height);
  return {
    room: Math.min(block.right, limit) - left,
    at: (width) => ({
      bar: inside(bounds, left + SMALLEST_BAR <= limit ? after(width) : above),
      patches: [],
    }),
  };
}

/** Where whatever follows the text on its last line begins, such as the site's own button. */
function startOfNext(element: Element, line: Box): number {
  const block = blockOf(element);
  const around = block === element ? element.parentElement : block;
  let next: Element | null = element;
  while (next && next !== around && !next.nextElementSibling) next = next.parentElement;
  const box = next === around ? undefined : next?.nextElementSibling?.getClientRects()[0];
  const isOnLine = box && box.top < middleOf(line) && box.bottom > middleOf(line);
  return isOnLine && box.right > line.right ? box.left : Infinity;
}

/** A finger needs more than one line's height, so this may reach a little over the lines around. */
export function forFinger(bar: Box, clip: Box): Box {
  const top = middleOf(bar) - FINGER / 2;
  return inside(clip, boxAt(bar.left, top, Math.max(bar.right - bar.left, FINGER), FINGER));
}

/** The content of the nearest ancestor that clips or scrolls. Leaving it could add a scroll bar. */
export function clipOf(element: Element): Box {
  let clip = blockOf(element);
  while (clip !== document.documentElement && getComputedStyle(clip).overflow === "visible") {
    clip = blockOf(parentOf(clip) ?? document.documentElement);
  }
  const { left, top } = clip.getBoundingClientRect();
  const scrolled = clip === document.documentElement ? 0 : clip.scrollTop;
  const [x, y] = [left + clip.clientLeft, top + clip.clientTop - scrolled];
  return boxAt(x, y, clip.clientWidth, clip.scrollHeight);
}

/** Moves a box into its bounds, and cuts it down if it is larger. */
function inside(bounds: Box, { left, top, right, bottom }: Box): Box {
  const x = Math.max(bounds.left, Math.min(left, bounds.right - (right - left)));
  const y = Math.max(bounds.top, Math.min(top, bounds.bottom - (bottom - top)));
  return overlap(boxAt(x, y, right - left, bottom - top), bounds);
}

function boxAt(left: number, top: number, width: number, height: number): Box {
  return { left, top, right: left + width, bottom: top + height };
}

function middleOf({ top, bottom }: Box): number {
  return (top + bottom) / 2;
}

function overlap(one: Box, other: Box): Box {
  return combine(one, other, Math.max, Math.min);
}

export function union(one: Box, other: Box): Box {
  return combine(one, other, Math.min, Math.max);
}

function combine(one: Box, other: Box, near: typeof Math.min, far: typeof Math.min): Box {
  return {
    left: near(one.left, other.left),
    top: near(one.top, other.top),
    right: far(one.right, other.right),
    bottom: far(one.bottom, other.bottom),
  };
}
