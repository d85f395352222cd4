/** The script can be injected twice, or beside the one of an earlier version. One may run. */

import { isOrphaned } from "./background";
import { Guard } from "./guard";

const STARTED = "feedveil-started";

/** The content script's own global scope, which the page cannot see. */
const scope = globalThis as { feedveilIsRunning?: () => boolean };

export function startOnce(): void {
  if (scope.feedveilIsRunning?.()) return;
  scope.feedveilIsRunning = () => !isOrphaned();
  document.dispatchEvent(new Event(STARTED));
  const guard = new Guard();
  // A page can fake the event, but not the loss of the extension.
  document.addEventListener(STARTED, () => isOrphaned() && guard.stop());
}
