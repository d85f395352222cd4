/** The attributes that veil.css reads. */

/** Its value is a State. */
export const STATE = "data-feedveil";
/** A part of a hidden text's element that stays in sight, such as a name, a button or an edit box. */
export const KEPT = "data-feedveil-kept";
/** The element against which a cover is positioned, so that it scrolls and clips with the text. */
export const HOLDER = "data-feedveil-holder";
/** Hides a subtree that is too large to look through before the next frame. */
export const UNREAD = "data-feedveil-unread";
