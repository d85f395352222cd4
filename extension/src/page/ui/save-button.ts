import type { Post } from "../post-shim";
import { act } from "./act";
import { button } from "./widget";

export function saveButton(name: string, post: Post): HTMLElement {
  return button(name, async (pressed) => {
    if (await act("save", post)) pressed.textContent = "Saved";
  });
}
