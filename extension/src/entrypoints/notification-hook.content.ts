/**
 * Holds back each desktop notification that the page raises until the content script has judged
 * it. This runs in the page's own world, and cannot reach those that a site's own worker raises.
 */

import { defineContentScript } from "wxt/utils/define-content-script";
import {
  NOTIFICATION_ANSWERED,
  NOTIFICATION_ASKED,
  type NotificationSignal,
} from "../page/notification-signals";

type Request = [title: string, options?: NotificationOptions];

const EVENTS = ["click", "show", "close", "error"];

export default defineContentScript({
  // wxt.config.ts fills them in, which keeps the site rules out of this script.
  matches: [],
  runAt: "document_start",
  allFrames: true,
  matchOriginAsFallback: true,
  world: "MAIN",
  main() {
    if (!("Notification" in window)) return;
    const judged = judge();
    window.Notification = new Proxy(Notification, {
      construct(Real, request: Request) {
        const allowed = request.length > 0 && judged(request);
        return allowed ? standIn(Real, request, allowed) : new Real(...request);
      },
    });
    if (!("ServiceWorkerRegistration" in window)) return;
    const { prototype } = ServiceWorkerRegistration;
    prototype.showNotification = new Proxy(prototype.showNotification, {
      apply: async (show, registration, request: Request) =>
        Reflect.apply(show, registration, (await judged(request)) ?? request),
    });
  },
});

/** Its function gives the request that may be shown, or null if nothing is there to judge it. */
function judge(): (request: Request) => Promise<Request> | null {
  const waiting = new Map<number, (answer: NotificationSignal) => void>();
  document.addEventListener(NOTIFICATION_ANSWERED, (event) => {
    const answer: NotificationSignal = JSON.parse((event as CustomEvent<string>).detail);
    waiting.get(answer.serial)?.(answer);
    waiting.delete(answer.serial);
  });
  return ([title, options]) => {
    // Random, because a second copy of this hook shares the events.
    const serial = Math.random();
    const wording = { title: String(title), body: String(options?.body ?? "") };
    const detail = JSON.stringify({ serial, wording });
    const asking = new CustomEvent(NOTIFICATION_ASKED, { detail, cancelable: true });
    if (document.dispatchEvent(asking)) return null;
    return new Promise((resolve) =>
      waiting.set(serial, ({ wording }) => {
        const covered = { ...options, body: wording?.body, image: undefined };
        resolve(wording ? [wording.title, covered] : [title, options]);
      }),
    );
  };
}

/** The page expects its notification at once, so it gets one that passes for the real one. */
function standIn(Real: typeof Notification, [title, options]: Request, allowed: Promise<Request>) {
  let real: Notification | undefined;
  let isClosed = false;
  const notification = Object.setPrototypeOf(new EventTarget(), Real.prototype);
  const close = () => {
    isClosed = true;
    real?.close();
  };
  const own: Record<string, unknown> = { body: "", tag: "", data: null, ...options, title, close };
  for (const type of EVENTS) own[`on${type}`] = null;
  for (const name of new Set([...Object.keys(Real.prototype), ...Object.keys(own)])) {
    Object.defineProperty(notification, name, { value: own[name], writable: true });
  }
  for (const type of EVENTS) {
    notification.addEventListener(type, (event: Event) => notification[`on${type}`]?.(event));
  }
  const relay = (event: Event) =>
    notification.dispatchEvent(new Event(event.type, { cancelable: true })) ||
    event.preventDefault();
  allowed
    .then((request) => {
      if (isClosed) return;
      real = new Real(...request);
      for (const type of EVENTS) real.addEventListener(type, relay);
    })
    .catch(() => relay(new Event("error")));
  return notification;
}
