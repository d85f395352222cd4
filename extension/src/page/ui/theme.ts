/** Sites have their own dark modes, so a bar takes its theme from the text that it stands by. */

const waiting = new Map<HTMLElement, Element>();

export function matchTheme(bar: HTMLElement, text: Element): void {
  // Reading a style is cheap just before a frame, when the browser has to work it out anyway.
  if (waiting.size === 0) requestAnimationFrame(matchWaiting);
  waiting.set(bar, text);
}

function matchWaiting(): void {
  const onDark = [...waiting].filter(([, text]) => isLight(text));
  for (const [bar] of onDark) bar.toggleAttribute("data-dark", true);
  waiting.clear();
}

function isLight(text: Element): boolean {
  const { color } = getComputedStyle(text.querySelector("span, p") ?? text);
  const [first = 0, green = 0, blue = 0] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  // oklch() and oklab() begin with a lightness from 0 to 1.
  if (color.startsWith("ok")) return first > 0.6;
  return 0.3 * first + 0.6 * green + 0.1 * blue > 140;
}
