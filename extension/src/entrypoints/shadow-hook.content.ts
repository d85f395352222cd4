/**
 * Attaching a shadow root is the one change that no MutationObserver reports. This runs in the
 * page's own world, knows nothing of the user, and turns that change into one that is reported.
 */

import { defineContentScript } from "wxt/utils/define-content-script";
import { HTML_PARSED, SHADOW_HOST_MARK } from "../page/shadow-signals";

/** The methods that, unlike `innerHTML`, honour `shadowrootmode`. */
const PARSERS = ["setHTML", "setHTMLUnsafe", "parseHTML", "parseHTMLUnsafe"];

export default defineContentScript({
  // wxt.config.ts fills them in, which keeps the site rules out of this script.
  matches: [],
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
    for (const owner of [Element.prototype, ShadowRoot.prototype, Document]) {
      for (const name of PARSERS.filter((name) => name in owner)) announceCalls(owner, name);
    }
  },
});

function announceCalls(owner: object, name: string): void {
  const announcing = new Proxy(Reflect.get(owner, name), {
    apply(parse, target, parts) {
      document.dispatchEvent(new Event(HTML_PARSED));
      return Reflect.apply(parse, target, parts);
    },
  });
  Reflect.set(owner, name, announcing);
}
