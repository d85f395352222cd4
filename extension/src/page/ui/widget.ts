/** Feedveil's own elements on a page. Each is a closed shadow root, out of the page's reach. */

import { adopt, sheetOf } from "../veil/sheet";
import css from "./widget.css?inline";

export const WIDGET = "feedveil-ui";
/** A site would take these as meant for the post or link around the widget. */
const PRIVATE_EVENTS = `click dblclick mousedown mouseup pointerdown pointerup touchstart
  touchend`.split(/\s+/);
const PRESS_KEYS = ["Enter", " "];

let sheet: CSSStyleSheet | undefined;
const live = new WeakSet<Element>();

export function isWidget(node: Node | undefined): boolean {
  return (node as Element | undefined)?.localName === WIDGET;
}

/** False for a page's copy of one, which is empty. */
export function isLiveWidget(element: Element): boolean {
  return live.has(element);
}

export function widget(...children: Node[]): HTMLElement {
  const host = document.createElement(WIDGET);
  const root = host.attachShadow({ mode: "closed" });
  sheet ??= sheetOf(css);
  adopt(root, sheet);
  root.append(...children);
  live.add(host);
  return host;
}

/** Keeps presses on these controls from the page. */
export function keepEventsIn(controls: HTMLElement): HTMLElement {
  for (const type of PRIVATE_EVENTS) controls.addEventListener(type, stop, { passive: true });
  controls.addEventListener("click", (event) => event.preventDefault());
  for (const type of ["keydown", "keypress", "keyup"]) {
    controls.addEventListener(type, (event) => {
      if (PRESS_KEYS.includes((event as KeyboardEvent).key)) stop(event);
    });
  }
  return controls;
}

export function element(tag: string, className: string, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Answers only to a real mouse, finger or key, never to a script. */
export function button(name: string, onPress: (pressed: HTMLElement) => unknown): HTMLElement {
  const made = element("button", "", name);
  made.addEventListener("click", (event) => event.isTrusted && onPress(made));
  return made;
}

function stop(event: Event): void {
  event.stopPropagation();
}
