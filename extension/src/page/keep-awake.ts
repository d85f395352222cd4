/** The browser stops an idle background, and a post that then arrives waits half a second. */

import { ask } from "../platform/page-api";

/** Both browsers allow 30 idle seconds. */
const EVERY_MS = 20_000;

/** Keeps the model running while this page is in view, and starts it when the page comes back. */
export function keepAwakeWhileVisible(signal: AbortSignal): void {
  // A background that is down shows itself in judging.
  const nudge = () => document.hidden || ask("warm").catch(() => {});
  const timer = setInterval(nudge, EVERY_MS);
  document.addEventListener("visibilitychange", nudge, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
