/** Cutting a text's ids into the pieces that a model reads: windows, and bare sentences. */

/** Cuts ids into overlapping windows of one length, the last of which ends where the ids do. */
export function cutWindows(ids: number[], window: number, stride: number): number[][] {
  if (ids.length === 0) return [];
  const windows: number[][] = [];
  for (let start = 0; start < ids.length - window; start += stride) {
    windows.push(ids.slice(start, start + window));
  }
  windows.push(ids.slice(-window));
  return windows;
}

export interface Marks {
  lineBreaks: Set<number>;
  /** They end a sentence. */
  ends: Set<number>;
  /** Laughs, emoji and marks, which could disguise a threat. */
  dropped: Set<number>;
}

/** The text and its lines and sentences, bare and without repeats, where they fit in a window. */
export function cutParts(ids: number[], window: number, marks: Marks): number[][] {
  const { lineBreaks, ends, dropped } = marks;
  const lines: number[][] = [[]];
  for (const id of ids) lineBreaks.has(id) ? lines.push([]) : lines.at(-1)?.push(id);
  const sentences: number[][] = [];
  let ended = true;
  for (const id of ends.size ? ids : []) {
    if (ended && !ends.has(id)) sentences.push([]);
    sentences.at(-1)?.push(id);
    ended = ends.has(id);
  }
  const parts = [ids, ...lines, ...sentences]
    .map((part) => part.filter((id) => !dropped.has(id)))
    .filter((part) => part.length > 0 && part.length <= window);
  return [...new Map(parts.map((part) => [part.join(), part])).values()];
}

/**
 * Whether it has a line break, or fillers between word after word. Either can hide an attack from a
 * reading of the whole.
 */
export function isBrokenUp(ids: number[], { lineBreaks, dropped }: Marks): boolean {
  let [lastFiller, gaps] = [Number.NEGATIVE_INFINITY, 0];
  return ids.some((id, place) => {
    if (!dropped.has(id)) return false;
    const words = place - lastFiller - 1;
    gaps = words >= 1 && words <= 3 ? gaps + 1 : 0;
    lastFiller = place;
    return gaps === 3 || lineBreaks.has(id);
  });
}
