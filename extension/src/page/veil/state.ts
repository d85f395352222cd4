/** The attributes that veil.css reads. */

export const STATE = "data-feedveil";
/** "masked" stands for both held and covered where the text's element also holds an edit box. */
export type State = "held" | "clear" | "covered" | "shown" | "masked";

/** Hides a subtree that is too large to look through before the next frame. */
export const UNREAD = "data-feedveil-unread";

export function setState(element: Element, state: State): void {
  if (element.getAttribute(STATE) !== state) element.setAttribute(STATE, state);
}
