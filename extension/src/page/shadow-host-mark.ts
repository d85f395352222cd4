/** Set by the page hook on each element that gets a shadow root. */
export const SHADOW_HOST_MARK = "data-feedveil-host";
