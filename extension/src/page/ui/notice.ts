/** Messages in the corner of the page. */

import { button, element, keepEventsIn, widget } from "./widget";

const FLASH_MS = 6000;

const shown = new Map<string, HTMLElement>();
let tray: { list: HTMLElement; host: HTMLElement } | undefined;

export function showNotice(text: string, closer = "Dismiss", onClosed?: () => void): void {
  if (!tray) {
    const list = keepEventsIn(element("div", "notices"));
    tray = { list, host: widget(list) };
  }
  // Outside the body, which a site's framework may own and empty.
  if (!tray.host.isConnected) document.documentElement.append(tray.host);
  if (shown.has(text)) return;
  const notice = element(
    "div",
    "notice",
    element("strong", "", "Feedveil"),
    element("p", "", text),
    button(closer, () => {
      hideNotice(text);
      onClosed?.();
    }),
  );
  notice.role = "alert";
  shown.set(text, notice);
  tray.list.append(notice);
}

export function flashNotice(text: string): void {
  showNotice(text);
  setTimeout(() => hideNotice(text), FLASH_MS);
}

/** Hides that notice, or all of them. */
export function hideNotice(text?: string): void {
  for (const key of text === undefined ? shown.keys() : [text]) {
    shown.get(key)?.remove();
    shown.delete(key);
  }
  if (shown.size === 0) tray?.host.remove();
}
