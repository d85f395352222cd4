/**
 * What is drawn over a text: a patch on each of its lines, and a bar. It takes no room. It sits
 * inside the text's own element, out of the flow, where no list gains a row, no selector counts
 * another child, and it scrolls, clips and takes its turn at the Tab key with the text.
 */

import { blockOf, closest, parentOf, shadowRootOf } from "../dom";
import { takeFirst } from "../slicer";
import { HOLDER, STATE } from "../veil/marks";
import { Bar, type BarPlan } from "./bar";
import {
  type Box,
  clipOf,
  forFinger,
  linesOf,
  piecesOf,
  spotBeside,
  spotOver,
  union,
} from "./geometry";
import { isLight } from "./theme";
import { element, widget } from "./widget";

/** "Hide all comments" can cover thousands at once. */
const PLACED_PER_FRAME = 60;
const MAX_PARTS_CHECKED = 30;

const overlaysAt = new WeakMap<Element, Set<Overlay>>();
const inView = new Set<Overlay>();
const unplaced = new Set<Overlay>();
const touchScreen = matchMedia("(pointer: coarse)");

const viewport = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    for (const overlay of overlaysAt.get(target) ?? []) {
      if (isIntersecting) placeSoon(overlay);
      if (isIntersecting) inView.add(overlay);
      else inView.delete(overlay);
    }
  }
});

// This runs between layout and painting, so no frame shows a cover that no longer fits.
const sizes = new ResizeObserver((entries) => {
  const resized = entries.flatMap(({ target }) => [...(overlaysAt.get(target) ?? [])]);
  place(resized.slice(0, PLACED_PER_FRAME));
  for (const overlay of resized.slice(PLACED_PER_FRAME)) placeSoon(overlay);
});

// Observing anew calls this after the next layout. A frame callback would force one of its own.
const nextLayout = new ResizeObserver(placeWaiting);
let awaitsLayout = false;

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => placeOverlaysInView());

/** For changes that nothing reports, such as a new theme or a line that wraps elsewhere. */
export function placeOverlaysInView(): void {
  for (const overlay of inView) placeSoon(overlay);
}

function placeSoon(overlay: Overlay): void {
  unplaced.add(overlay);
  awaitLayout();
}

function awaitLayout(): void {
  if (awaitsLayout) return;
  awaitsLayout = true;
  requestAnimationFrame(() => nextLayout.observe(document.documentElement));
}

function placeWaiting(): void {
  nextLayout.disconnect();
  awaitsLayout = false;
  const due = [...inView].filter((overlay) => unplaced.delete(overlay));
  while (unplaced.size > 0 && due.length < PLACED_PER_FRAME)
    due.push(takeFirst(unplaced) as Overlay);
  if (unplaced.size > 0) awaitLayout();
  place(due);
}

/** All reading comes before all writing, so the page is laid out twice at most. */
function place(overlays: Overlay[]): void {
  const live = overlays.filter(({ host }) => host.isConnected);
  const loose = live.map(({ host }) => host.parentElement).filter(needsPositioning);
  for (const holder of loose) holder?.setAttribute(HOLDER, "");
  for (const write of live.map((overlay) => overlay.measure())) write();
}

export class Overlay {
  private readonly patches = element("div", "");
  private readonly layer = element("div", "layer", this.patches);
  readonly host = widget(this.layer);
  private bar: Bar | null = null;
  private covers = false;
  private apart: Element[] = [];
  private holder: Element | null = null;
  private block: Element | null = null;
  private drawn = "";

  constructor(private readonly text: Element) {
    this.layer.hidden = true;
  }

  /** One that `covers` lies over the text. Any other stands after it. */
  draw(plan: BarPlan, covers: boolean, apart: Element[]): void {
    this.covers = covers;
    this.apart = apart;
    if (!this.host.isConnected || apart.some((part) => part.contains(this.host))) this.attach();
    if (this.bar?.plan.key === plan.key) {
      placeSoon(this);
      return;
    }
    const hadFocus = this.bar?.hasFocus;
    const isFirst = !this.bar;
    this.bar?.element.remove();
    this.bar = new Bar(plan);
    this.layer.append(this.bar.element);
    this.drawn = "";
    if (hadFocus) {
      place([this]);
      this.bar.focus();
    } else {
      // The patches of a post that is now shown would lie over its words.
      if (!isFirst) this.patches.replaceChildren();
      placeSoon(this);
    }
  }

  remove(): void {
    this.host.remove();
    this.holder?.removeAttribute(HOLDER);
    this.follow(null);
    inView.delete(this);
    unplaced.delete(this);
  }

  /** Reads the page, and returns the function that writes to it. */
  measure(): () => void {
    const { text, apart, bar } = this;
    const block = blockOf(text);
    const isOwnBlock = block === text || block.textContent === text.textContent;
    const bounds = boundsOf(text, block);
    const [first, ...rest] = linesOf(text, apart, bounds);
    const fillsBlock = isOwnBlock && !apart.some(isRendered);
    const spot =
      first &&
      (this.covers
        ? spotOver([first, ...rest], bounds, fillsBlock)
        : spotBeside([first, ...rest], bounds, text));
    const clip = first && touchScreen.matches && union(clipOf(text), first);
    const origin = this.host.getBoundingClientRect();
    const isDark = isLight(getComputedStyle(this.holder ?? text).color);
    const isInSight = !isHiddenByPage(text);
    return () => {
      this.follow(block);
      this.layer.hidden = !spot || !isInSight;
      this.layer.classList.toggle("dark", isDark);
      this.layer.classList.toggle("covers", this.covers);
      if (!spot || !bar) return;
      const boxes = spot.at(bar.fit(spot.room));
      const barStyle = styleOf(clip ? forFinger(boxes.bar, clip) : boxes.bar, origin);
      const patchStyles = boxes.patches.map((box) => styleOf(box, origin));
      const drawn = barStyle + patchStyles.join();
      if (drawn === this.drawn) return;
      this.drawn = drawn;
      bar.element.style.cssText = barStyle;
      this.patches.className = bar.plan.tone;
      this.patches.replaceChildren(...patchStyles.map(patch));
    };
  }

  /** Last among the children of an element that holds words, as frameworks rely on the first. */
  private attach(): void {
    const { text } = this;
    const picture = text.localName === "img" ? text : text.closest("svg");
    let holder: Element | undefined;
    for (const { parentElement } of picture ? [] : piecesOf(text, this.apart)) {
      const isInLink = parentElement !== text && parentElement?.closest("a") !== text.closest("a");
      if (parentElement && !isInLink) holder = parentElement;
      if (holder) break;
    }
    this.holder?.removeAttribute(HOLDER);
    this.holder = holder ?? (picture ? parentOf(picture) : text);
    const root = this.holder && !this.holder.firstChild && shadowRootOf(this.holder);
    (root || this.holder)?.append(this.host);
  }

  private follow(block: Element | null): void {
    if (block === this.block) return;
    const others = this.block && overlaysAt.get(this.block);
    if (this.block && others?.delete(this) && others.size === 0) {
      sizes.unobserve(this.block);
      viewport.unobserve(this.block);
    }
    this.block = block;
    if (!block) return;
    overlaysAt.set(block, (overlaysAt.get(block) ?? new Set()).add(this));
    // Observing inside the observer's own callback would raise an error in the page.
    requestAnimationFrame(() => this.block === block && sizes.observe(block));
    viewport.observe(block);
  }
}

/** Unless that would move a part of the page that is itself positioned against an ancestor. */
function needsPositioning(holder: Element | null): boolean {
  if (!holder || holder === document.body) return false;
  if (getComputedStyle(holder).position !== "static") return false;
  const parts = [...holder.querySelectorAll(":not(feedveil-ui)")].slice(0, MAX_PARTS_CHECKED);
  return !parts.some((part) => getComputedStyle(part).position === "absolute");
}

/** The block's box, and whatever of the text spills out of a block that lets it. */
function boundsOf(text: Element, block: Element): Box {
  const box = block.getBoundingClientRect();
  if (getComputedStyle(block).overflow !== "visible" || (box.width > 0 && box.height > 0))
    return box;
  const range = document.createRange();
  range.selectNodeContents(text);
  return union(box, range.getBoundingClientRect());
}

function isRendered(part: Element): boolean {
  return part.getClientRects().length > 0;
}

/** A closed menu may be hidden in the same way as a covered text is. */
function isHiddenByPage(text: Element): boolean {
  const parent = parentOf(text);
  if (!parent || getComputedStyle(parent).visibility === "visible") return false;
  return !closest(parent, `[${STATE}="covered"], [${STATE}="held"]`);
}

function styleOf({ left, top, right, bottom }: Box, origin: Box): string {
  const sides = { left: left - origin.left, top: top - origin.top, width: right - left };
  return Object.entries({ ...sides, height: bottom - top })
    .map(([name, pixels]) => `${name}:${pixels.toFixed(1)}px`)
    .join(";");
}

function patch(style: string): HTMLElement {
  const made = element("div", "patch");
  made.style.cssText = style;
  return made;
}
