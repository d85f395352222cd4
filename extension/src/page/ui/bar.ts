/** A row of buttons that fits the room that it is given, and the panel that holds the rest. */

import { button, element, keepEventsIn } from "./widget";

/** What a press leads to: a new name for its button, a new page of the panel, or nothing. */
export type Sequel = string | Page | undefined;

export interface Action {
  name: string;
  run(): Sequel | Promise<Sequel>;
  /** It stays in the bar for as long as anything but one button does. */
  isVital?: boolean;
}

export interface Page {
  text?: string;
  actions: Action[];
}

export interface BarPlan {
  /** The bar is built again only when this changes. */
  key: string;
  /** For screen readers. */
  description: string;
  label: string;
  /** The name, and then the sign, of the one button that is left on a short line. */
  short: string;
  sign: string;
  tone: "plain" | "urgent" | "quiet";
  why?: string;
  actions: Action[];
  more: Action[];
}

/** As in widget.css. Names are measured on a canvas, which does not lay the page out again. */
const FONT = "600 13px system-ui, sans-serif";
const PADDING_PX = 14;
const SIGN_PX = 24;

export class Bar {
  readonly element = keepEventsIn(element("div", "bar"));
  private readonly panel = element("div", "panel");
  private opener: HTMLElement | null = null;
  private size = -1;

  constructor(readonly plan: BarPlan) {
    this.element.classList.add(plan.tone);
    this.element.role = "group";
    this.element.ariaLabel = plan.description;
    // A popover, so that no clipped row or clamped comment can cut it off.
    this.panel.popover = "auto";
    this.panel.role = "status";
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.isOpen) return;
      event.stopPropagation();
      this.panel.hidePopover();
      this.opener?.focus();
    });
  }

  get hasFocus(): boolean {
    return this.element.matches(":focus-within");
  }

  focus(): void {
    this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  /** Shows as much as fits, and gives the width that it takes. */
  fit(room: number): number {
    const { label, short, why, actions, more } = this.plan;
    const vital = actions.filter(({ isVital }) => isVital);
    const names = (some: Action[]) => some.map(({ name }) => name);
    const sizes = [
      widthOf([label, ...names(actions), why ? "Why" : "", more.length > 0 ? "More" : ""]),
      vital.length > 0 ? widthOf([label && short, ...names(vital), "More"]) : Infinity,
      widthOf([short]),
    ];
    const fitting = sizes.findIndex((width) => width <= room);
    const size = fitting < 0 ? sizes.length : fitting;
    if (this.size < 0 || (size !== this.size && !this.isOpen)) this.build(size, vital);
    return sizes[this.size] ?? SIGN_PX;
  }

  private get isOpen(): boolean {
    return this.panel.matches(":popover-open");
  }

  private build(size: number, vital: Action[]): void {
    const { label, short, sign, why, actions, more } = this.plan;
    const inBar = [actions, vital][size] ?? [];
    const rest = [...actions.filter((action) => !inBar.includes(action)), ...more];
    const parts = inBar.map((action) => this.buttonFor(action));
    if (size < 2 && label) parts.unshift(element("span", "label", size ? short : label));
    if (size === 0) {
      if (why) parts.push(this.openerOf("Why", { text: why, actions: [] }));
      if (rest.length > 0) parts.push(this.openerOf("More", { actions: rest }));
    } else {
      const opener = this.openerOf(["More", short][size - 1] ?? sign, { text: why, actions: rest });
      if (size > 2) opener.ariaLabel = short;
      parts.push(opener);
    }
    const { hasFocus } = this;
    this.size = size;
    this.element.classList.toggle("single", size > 1);
    this.element.replaceChildren(...parts, this.panel);
    if (hasFocus) this.focus();
  }

  private openerOf(name: string, page: Page): HTMLElement {
    const opener = button(name, () => {
      if (this.isOpen && this.opener === opener) return this.panel.hidePopover();
      this.opener = opener;
      this.open(page);
    });
    // The link gives the button its expanded state, and keeps its click from closing the panel.
    (opener as HTMLButtonElement).popoverTargetElement = this.panel;
    return opener;
  }

  private open({ text, actions }: Page): void {
    const hadFocus = this.panel.matches(":focus-within");
    const buttons = actions.map((action) => this.buttonFor(action));
    this.panel.replaceChildren(...(text ? [element("p", "", text)] : []), ...buttons);
    this.panel.togglePopover(true);
    if (hadFocus) buttons.at(-1)?.focus();
  }

  private buttonFor({ name, run }: Action): HTMLElement {
    return button(name, async (pressed) => {
      const sequel = await run();
      if (!pressed.isConnected) return;
      if (typeof sequel === "string") pressed.textContent = sequel;
      else if (sequel) this.open(sequel);
      else if (this.panel.contains(pressed)) {
        this.panel.togglePopover(false);
        this.opener?.focus({ preventScroll: true });
      }
    });
  }
}

const widths = new Map<string, number>([["", 0]]);
let ruler: OffscreenCanvasRenderingContext2D | null = null;

function widthOf(names: string[]): number {
  for (const name of names.filter((one) => !widths.has(one))) {
    ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
    if (ruler) ruler.font = FONT;
    widths.set(name, Math.ceil(ruler?.measureText(name).width ?? 0) + PADDING_PX);
  }
  return names.reduce((sum, name) => sum + (widths.get(name) ?? 0), 0);
}
