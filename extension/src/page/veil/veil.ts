/** All that Feedveil does to one text's element, and its undoing. */

import type { BarPlan } from "../ui/bar";
import { Overlay } from "../ui/overlay";
import { KEPT, STATE } from "./marks";
import { Overrides } from "./overrides";
import { hideCopies, silence } from "./silence";

export type State = "held" | "clear" | "covered" | "shown";

export class Veil {
  private kept: Element[] = [];
  private overrides: Overrides | null = null;
  private overlay: Overlay | null = null;

  constructor(
    private readonly element: Element,
    private readonly container: Element,
  ) {}

  /** `apart` is what is in the element but is not its text. With no state, it bears no mark. */
  draw(state: State | null, text: string, apart: Element[], bar: BarPlan | null): void {
    this.mark(state, apart);
    if (state === "covered") {
      this.overrides ??= new Overrides();
      silence(this.element, this.overrides);
      hideCopies(text, this.element, this.container, this.overrides);
    } else this.overrides?.restore();
    if (bar) {
      this.overlay ??= new Overlay(this.element);
      this.overlay.draw(bar, state === "covered", apart);
    } else {
      this.overlay?.remove();
      this.overlay = null;
    }
  }

  mark(state: State | null, apart: Element[]): void {
    if (state === null) this.element.removeAttribute(STATE);
    else if (this.element.getAttribute(STATE) !== state) this.element.setAttribute(STATE, state);
    const kept = new Set(state === "held" || state === "covered" ? apart : []);
    for (const part of this.kept) if (!kept.has(part)) part.removeAttribute(KEPT);
    for (const part of kept) part.toggleAttribute(KEPT, true);
    this.kept = [...kept];
  }

  remove(): void {
    this.draw(null, "", [], null);
  }
}
