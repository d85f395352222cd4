/** The label and buttons on a covered post. */

import type { Cover, CoverReason } from "../../domain/cover";
import { ask } from "../../platform/page-api";
import type { Post } from "../post-shim";
import { act } from "./act";
import { saveButton } from "./save-button";
import { button, element, widget } from "./widget";

const LABELS: Partial<Record<CoverReason, string>> = {
  "too-long": "Covered: not checked",
  "hide-all": "Hidden for now",
};

/**
 * `toggle` shows the post or covers it again, and says whether it is now shown. With no post, the
 * bar is a sample, and lacks the buttons that would change something.
 */
export function coverBar(post: Post | null, cover: Cover, toggle: () => boolean): HTMLElement {
  const label = cover.urgent ? "Urgent: covered" : (LABELS[cover.reason] ?? "Covered");
  const bar = element(
    "div",
    cover.urgent ? "bar urgent" : "bar",
    element("span", "label", label),
    button("Show", (pressed) => {
      pressed.textContent = toggle() ? "Cover again" : "Show";
    }),
  );
  bar.role = "group";
  bar.ariaLabel = "Post covered by Feedveil";
  if (cover.offersHelp) {
    bar.append(button("Get help", () => ask("openHelp", { category: cover.category })));
    if (post) bar.append(saveButton("Save", post));
  }
  bar.append(panelButton("Why", () => [element("p", "", cover.why)]));
  if (post) bar.append(panelButton("More", () => choices(post, cover)));
  return widget(bar);
}

function choices(post: Post, cover: Cover): HTMLElement[] {
  const hasAuthor = post.handle !== null || post.displayName !== null;
  return [
    cover.reason !== "hide-all" && button("This is fine", () => act("fine", post)),
    hasAuthor &&
      cover.reason !== "muted-person" &&
      button("Hide this person", async (pressed) => {
        if (await act("hide-person", post)) pressed.textContent = "Person hidden";
      }),
    !cover.offersHelp && saveButton("Save", post),
  ].filter((choice) => choice !== false);
}

/** The panel is a popover, so that no clipped row or clamped comment can cut it off. */
function panelButton(name: string, content: () => HTMLElement[]): HTMLElement {
  let panel: HTMLElement | undefined;
  const opener = button(name, () => {
    if (!panel) {
      panel = element("div", "panel", ...content());
      panel.popover = "auto";
      panel.role = "status";
      // The link gives the button its expanded state, and keeps its click from closing the panel.
      (opener as HTMLButtonElement).popoverTargetElement = panel;
      opener.after(panel);
    }
    panel.togglePopover();
  });
  return opener;
}
