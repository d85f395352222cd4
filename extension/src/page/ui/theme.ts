/** Sites have their own dark modes, so a cover takes its theme from the colour of its text. */

export function isLight(color: string): boolean {
  const [first = 0, green = 0, blue = 0] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  // oklch() and oklab() begin with a lightness from 0 to 1.
  if (color.startsWith("ok")) return first > 0.6;
  return 0.3 * first + 0.6 * green + 0.1 * blue > 140;
}
