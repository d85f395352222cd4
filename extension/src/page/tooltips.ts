/** Text that the browser draws and no cover can lie over: tooltips, and the title of the tab. */

import { MEANINGFUL } from "./read/text";
import type { Texts } from "./texts";
import { Overrides, pageAttribute, TEXT } from "./veil/overrides";
import { COVERED_LABEL } from "./veil/silence";

export class Tooltips {
  private readonly replaced = new Map<Element, Overrides>();

  constructor(private readonly texts: Texts) {}

  check(element: Element): void {
    const name = element.localName === "title" ? TEXT : "title";
    const text = pageAttribute(element, name);
    if (!text || !MEANINGFUL.test(text)) return;
    this.texts.check(text, (decision) => {
      if (!decision || pageAttribute(element, name) !== text) return;
      const overrides = this.replaced.get(element) ?? new Overrides();
      if (decision.cover) {
        overrides.set(element, name, COVERED_LABEL);
        this.replaced.set(element, overrides);
      } else if (this.replaced.delete(element)) overrides.restore();
    });
  }

  /** Puts back the labels of elements that have left the page, or else all of them. */
  release(all: boolean): void {
    for (const [element, overrides] of this.replaced) {
      if (!all && element.isConnected) continue;
      overrides.restore();
      this.replaced.delete(element);
    }
  }
}
