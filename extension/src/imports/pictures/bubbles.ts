/** Tells a screenshot's messages from the app around them, and whose each one is. */

import { distance, LETTER_HEIGHT, levelShare, POINT, quantile, type Size } from "./boxes";
import { type Row, rowsOf, timeOfDayIn, type Word } from "./text-rows";

/** The clock and the chat's name lie above this, on a phone's whole screen. */
const HEADER_HEIGHT = 0.125;
const PADDING = 10 * POINT;
const PLACEHOLDER =
  /^\W*((type|send|write|add|start) a (message|chat|comment)|add comment|i?message|text message|aa|send (chat|message))\b.{0,24}$/i;
const STATUS = /^(delivered|seen|read|sent|opened|reply|like|edited|today|yesterday)\b.{0,20}$/i;

export interface Bubble {
  text: string;
  /** Her own side of the screen, or under Snapchat's "ME". */
  isMine: boolean;
  /** Where the app shows one. */
  name: string | null;
  /** Such as "16:02". */
  timeOfDay: string | null;
  /** It looks like part of the app. It is offered all the same, so that nothing is lost. */
  isAside: boolean;
}

export interface Screenshot {
  title: string | null;
  /** From the top down. */
  bubbles: Bubble[];
}

/** How the messages themselves are written. */
type Style = Pick<Row, "size" | "colour" | "contrast">;

export function layOut(words: Word[], screen: Size): Screenshot {
  const all = rowsOf(words.filter((word) => !isProfilePicture(word, screen)));
  shareBubbles(all);
  const isWholeScreen = screen.height > 1.6 * screen.width;
  const headerEnd = isWholeScreen ? HEADER_HEIGHT * Math.min(screen.height, 2.2 * screen.width) : 0;
  const style = styleOf(all);
  const composer = all.findLast(
    (row) => PLACEHOLDER.test(row.text) && row.contrast < 0.8 * style.contrast,
  );
  const isHeader = (row: Row) => row.baseline < headerEnd && sideOf(row, screen) === null;
  // Below the box that she types in there is only the keyboard.
  const rows = all.filter((row) => !isHeader(row) && row.bottom < (composer?.top ?? Infinity));
  const header = all.filter((row) => isHeader(row) && /\p{L}{2}/u.test(row.text));
  const inBubbles = rows.filter((row) => sideOf(row, screen));
  const hasBubbles = lettersIn(inBubbles) > 0.4 * lettersIn(rows);
  const found = hasBubbles ? fromBubbles(rows, screen) : fromList(rows, screen);
  return {
    title: titleIn(header),
    bubbles: [...header.map(aside), ...found].filter(({ text }) => /[\p{L}\d]/u.test(text)),
  };
}

/** The lines of a paragraph have one bubble, though its edge may be too faint beside some. */
function shareBubbles(rows: Row[]): void {
  // A row of emoji can part a bubble from its own end.
  for (const row of rows.filter(({ text }) => text.length > 2)) {
    for (const other of rows.filter(
      (each) => each.left > row.right && levelShare(each, row) > 0.3,
    )) {
      if (row.bubble && other.bubble && other.bubble.left - row.bubble.right < 15 * POINT) {
        row.bubble = { ...row.bubble, right: Math.max(row.bubble.right, other.bubble.right) };
      }
    }
  }
  for (const order of [rows, rows.toReversed()]) {
    for (const [index, row] of order.entries()) {
      const next = order[index + 1];
      if (!row.bubble || !next || distance(row.colour, next.colour) > 50) continue;
      const isClose = Math.abs(next.baseline - row.baseline) < 2 * LETTER_HEIGHT;
      if (isClose && Math.abs(next.left - row.left) < 3 * POINT) {
        const { left, right } = next.bubble ?? row.bubble;
        next.bubble = {
          left: Math.min(left, row.bubble.left),
          right: Math.max(right, row.bubble.right),
        };
      }
    }
  }
}

function lettersIn(rows: Row[]): number {
  return rows.reduce((sum, row) => sum + row.text.length, 0);
}

function styleOf(rows: Row[]): Style {
  const byLetter = rows.flatMap((row) => Array.from(row.text, () => row));
  const usual = (read: (row: Row) => number) => quantile(byLetter.map(read), 0.5);
  return {
    size: usual((row) => row.size),
    contrast: usual((row) => row.contrast),
    colour: [0, 1, 2].map((index) => usual((row) => row.colour[index] ?? 0)) as Row["colour"],
  };
}

function titleIn(header: Row[]): string | null {
  const names = header.filter(
    ({ text }) => !/\d[:.]\d\d|%|\b(LTE|[45]G|online|active|last seen|typing|back)\b/i.test(text),
  );
  const weight = (row: Row) => row.size * row.contrast * Math.min(row.text.length, 4);
  const [title] = names.sort((a, b) => weight(b) - weight(a));
  return title?.text.replace(/^[^\p{L}\d+]+|[\s>›]+$/gu, "") || null;
}

/** Null on the page itself, and in the middle of it, where dates and notices stand. */
function sideOf({ bubble }: Row, { width }: Size): "left" | "right" | null {
  if (!bubble) return null;
  const [before, after] = [bubble.left, width - bubble.right];
  if (Math.abs(before - after) < 0.02 * width && (before > 0.16 * width || before < 0.06 * width)) {
    return null;
  }
  // A profile picture pushes the others' bubbles in, so a long one can end nearer the right.
  return after < 0.6 * before ? "right" : before < 0.2 * width || before < after ? "left" : null;
}

function aside({ text }: Row): Bubble {
  return { text, isMine: false, name: null, timeOfDay: null, isAside: true };
}

/** WhatsApp, Messages, Instagram, Messenger and Telegram. */
function fromBubbles(rows: Row[], screen: Size): Bubble[] {
  const style = styleOf(rows.filter((row) => sideOf(row, screen) === "left"));
  const { size } = styleOf(rows.filter((row) => sideOf(row, screen)));
  const groups: [Row, ...Row[]][] = [];
  for (const row of rows) {
    // A bubble can be too like its page to see. What is written like a message is still one.
    if (
      /\p{L}{2}/u.test(row.text) &&
      row.size > 0.9 * size &&
      row.contrast > 0.85 * style.contrast
    ) {
      row.bubble ??= { left: row.left - PADDING, right: row.right + PADDING };
    }
    const side = sideOf(row, screen);
    const group = side && groups.findLast(([first]) => sideOf(first, screen) === side);
    if (group && isSameBubble(group, row, size)) group.push(row);
    else groups.push([row]);
  }
  let name: string | null = null;
  return groups.flatMap((group, index): Bubble[] => {
    const [first] = group;
    const side = sideOf(first, screen);
    const written = group.filter((row) => row.text);
    if (!side) {
      const next = groups.slice(index + 1).find(([row]) => row.text)?.[0];
      if (!(next && sideOf(next, screen) === "left" && isLabel(first, next))) return [aside(first)];
      name = first.text;
      return [];
    }
    const [heading] = written;
    if (side === "right") name = null;
    else if (heading && written.length > 1 && isName(heading, style)) {
      name = written.shift()?.text.replace(/^[~-]\s*/, "") ?? null;
    }
    const text = written.map((row) => row.text).join(" ");
    const timeOfDay = timeOfDayIn(group.findLast((row) => row.stamp)?.stamp ?? "");
    return [{ text, isMine: side === "right", name, timeOfDay, isAside: false }];
  });
}

function isSameBubble(group: Row[], row: Row, size: number): boolean {
  const last = group.at(-1) as Row;
  const step = row.baseline - last.baseline;
  // A time closes a bubble. Two bubbles' lines lie further apart than one's, by their padding.
  if (last.stamp && last.text === "" && step > size) return false;
  return step < 2.3 * size;
}

/** Someone with no picture gets their initials in a disc, which is smaller than any bubble. */
function isProfilePicture({ bubble, text }: Word, { width }: Size): boolean {
  if (!bubble || !/^\P{Ll}.?$/u.test(text)) return false;
  return bubble.right < 0.14 * width && bubble.right - bubble.left < 42 * POINT;
}

function isLabel(row: Row, below: Row): boolean {
  const isAbove = below.top - row.bottom < 2.5 * LETTER_HEIGHT;
  const isInLine = Math.abs(row.left - below.left) < 16 * POINT;
  return !row.bubble && isAbove && isInLine && mayBeName(row) && !timeOfDayIn(row.text);
}

function mayBeName({ text }: Row): boolean {
  return text.length > 1 && text.split(" ").length <= 4 && !STATUS.test(text);
}

/** Apps set a name apart by its colour or its size. */
function isName(row: Row, style: Style): boolean {
  const isSmall = row.size < 0.8 * style.size && /[\p{Lu}\dbdfhkl]/u.test(row.text);
  const isApart = isSmall || distance(row.colour, style.colour) > 70;
  return mayBeName(row) && isApart;
}

/** Snapchat, Discord, and comments: a name, then what that person wrote. */
function fromList(rows: Row[], screen: Size): Bubble[] {
  const written = rows.filter((row) => row.text);
  const style = styleOf(written);
  const margin = quantile(
    written.filter((row) => row.text.length > 2).map((row) => row.left),
    0.5,
  );
  const rightEnd = Math.max(...written.map((row) => row.right), screen.width - 40 * POINT);
  const plain = written.filter((row) => !row.stamp && !isName(row, style));
  const steps = plain.slice(1).map((row, index) => row.baseline - (plain[index] as Row).baseline);
  const lineStep = Math.min(2 * style.size, ...steps.filter((step) => step > 1.4 * style.size));
  const bubbles: Bubble[] = [];
  let speaker: Omit<Bubble, "text"> = {
    isMine: false,
    name: null,
    timeOfDay: null,
    isAside: false,
  };
  let last: { row: Row; bubble: Bubble } | null = null;
  for (const [index, row] of written.entries()) {
    const beside = rows.find(
      (other) => !other.text && Math.abs(other.baseline - row.baseline) < 12,
    );
    const stamp = row.stamp || beside?.stamp;
    const isFaint = row.contrast < 0.75 * style.contrast || row.size < 0.8 * style.size;
    const isOutOfLine = row.right < margin || row.left > margin + 40 * POINT;
    const isFooter = isFaint && (STATUS.test(row.text) || /\b(reply|replies)\b/i.test(row.text));
    if (isOutOfLine || isFooter) {
      bubbles.push(aside(row));
    } else if (index < written.length - 1 && (stamp ? mayBeName(row) : isName(row, style))) {
      const isMine = /^(me|you)$/i.test(row.text);
      const timeOfDay = timeOfDayIn(stamp ?? "");
      speaker = { isMine, name: isMine ? null : row.text, timeOfDay, isAside: false };
      last = null;
    } else if (last && isWrapped(last.row, row, rightEnd, lineStep)) {
      last.bubble.text += ` ${row.text}`;
      last.row = row;
    } else {
      last = { row, bubble: { ...speaker, text: row.text } };
      bubbles.push(last.bubble);
    }
  }
  return bubbles;
}

/** A line is carried over only when its next word does not fit, and with no space added. */
function isWrapped(above: Row, row: Row, rightEnd: number, lineStep: number): boolean {
  const isClose = row.baseline - above.baseline <= lineStep + 1.3 * POINT;
  return isClose && above.right + row.firstWordWidth + 10 * POINT > rightEnd;
}
