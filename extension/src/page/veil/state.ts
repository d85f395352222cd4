/** The attributes that veil.css reads. */

export const STATE = "data-feedveil";
export type State = "held" | "clear" | "covered" | "shown";

/** Hides a subtree that is too large to look through before the next frame. */
export const UNREAD = "data-feedveil-unread";

export function setState(element: Element, state: State): void {
  if (element.getAttribute(STATE) !== state) element.setAttribute(STATE, state);
}
