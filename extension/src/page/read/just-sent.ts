/**
 * Recognises the user's own message on a page that does not say who they are. What they sent
 * stays in this tab's memory for a few seconds and goes nowhere else.
 */

import { readText, wordsOf } from "./text";

const REMEMBER_MS = 10_000;

let box: HTMLElement | null = null;
let sent: { words: string; box: HTMLElement } | null = null;
let forget: ReturnType<typeof setTimeout> | undefined;

export function watchSending(signal: AbortSignal): void {
  const options = { capture: true, passive: true, signal };
  addEventListener("input", noteBox, options);
  addEventListener("keydown", (event) => event.key === "Enter" && noteSending(event), options);
  addEventListener("click", noteSending, options);
}

export function wasJustSent(text: string): boolean {
  if (!sent || sent.words !== wordsOf(text)) return false;
  // A draft that is still in its box was not sent: it may be a copy of someone else's words.
  return !sent.box.isConnected || wordsOf(textIn(sent.box)) !== sent.words;
}

function noteBox(event: Event): void {
  if (!event.isTrusted) return;
  const target = event.composedPath()[0] as HTMLElement;
  const isMessageBox =
    target.matches('textarea, input:not([type]), input[type="text"]') || target.isContentEditable;
  box = isMessageBox ? target : null;
}

function noteSending(event: Event): void {
  const text = event.isTrusted && box && textIn(box);
  if (!box || !text) return;
  sent = { words: wordsOf(text), box };
  clearTimeout(forget);
  forget = setTimeout(() => {
    sent = null;
  }, REMEMBER_MS);
}

function textIn(element: HTMLElement): string {
  return "value" in element ? String(element.value) : readText(element);
}
