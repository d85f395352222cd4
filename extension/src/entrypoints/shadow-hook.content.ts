/**
 * Attaching a shadow root is the one change that no MutationObserver reports. This runs in the
 * page's own world, knows nothing of the user, and turns that change into one that is reported.
 */

import { defineContentScript } from "wxt/utils/define-content-script";
import { SHADOW_HOST_MARK } from "../page/shadow-host-mark";
import { PACKAGED_MATCHES } from "../rules/packaged";

export default defineContentScript({
  matches: PACKAGED_MATCHES,
  runAt: "document_start",
  allFrames: true,
  matchOriginAsFallback: true,
  world: "MAIN",
  main() {
    Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
      apply(attachShadow, host: Element, options) {
        const root = Reflect.apply(attachShadow, host, options);
        // A custom element may not gain attributes while it is being constructed.
        queueMicrotask(() => host.setAttribute(SHADOW_HOST_MARK, ""));
        return root;
      },
    });
  },
});
