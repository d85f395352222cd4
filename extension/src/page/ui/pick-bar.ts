/** The buttons that every uncovered post gets while the user is picking one. */

import type { Post } from "../post-shim";
import { act } from "./act";
import { saveButton } from "./save-button";
import { button, element, widget } from "./widget";

export function pickBar(post: Post): HTMLElement {
  const cover = button("Cover this", () => act("cover", post));
  return widget(element("div", "bar", cover, saveButton("Save this", post)));
}
