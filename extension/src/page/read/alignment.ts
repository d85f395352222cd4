/** Chats draw the user's own bubbles at the far side, and some give no other sign of them. */

import { blockOf, parentOf } from "../dom";

/** More than a bubble's padding, and more than an avatar beside it. */
const MARGIN_PX = 80;

export function isDrawnAtEnd(text: Element): boolean {
  const bubble = blockOf(text).getBoundingClientRect();
  for (let row = parentOf(text); row; row = parentOf(row)) {
    const { left, right, width } = row.getBoundingClientRect();
    if (width < bubble.width + 2 * MARGIN_PX) continue;
    const toRight = bubble.left - left - (right - bubble.right);
    const toEnd = getComputedStyle(row).direction === "rtl" ? -toRight : toRight;
    // A row that is this much wider than its text, and has little to spare at its end.
    return toEnd > width - bubble.width - MARGIN_PX;
  }
  return false;
}
