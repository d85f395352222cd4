/** Feedveil's own elements on a page. Each is a closed shadow root, out of the page's reach. */

import { adopt, sheetOf } from "../veil/sheet";
import css from "./widget.css?inline";

const TAG = "feedveil-ui";
/** A site would take these as meant for the post or link around the widget. */
const PRIVATE_EVENTS = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"];
const PRESS_KEYS = ["Enter", " "];

let sheet: CSSStyleSheet | undefined;

export function isWidget(node: Node | undefined): boolean {
  return (node as Element | undefined)?.localName === TAG;
}

export function widget(...children: Node[]): HTMLElement {
  const host = document.createElement(TAG);
  const root = host.attachShadow({ mode: "closed" });
  sheet ??= sheetOf(css);
  adopt(root, sheet);
  root.append(...children);
  for (const type of PRIVATE_EVENTS) root.addEventListener(type, stop);
  root.addEventListener("click", (event) => event.preventDefault());
  for (const type of ["keydown", "keypress", "keyup"]) {
    root.addEventListener(type, (event) => {
      if (PRESS_KEYS.includes((event as KeyboardEvent).key)) stop(event);
    });
  }
  return host;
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
