/** How the hook in the page's own world tells the content script of shadow roots. */

/** Set on each element that a script gives a shadow root. */
export const SHADOW_HOST_MARK = "data-feedveil-host";

/** Fired at the document when a script parses HTML that may declare shadow roots. */
export const HTML_PARSED = "feedveil-html-parsed";
