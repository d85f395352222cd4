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
  /** They end a sentence. */
  ends: Set<number>;
  /** Laughs, emoji and marks, which could disguise a threat. */
  dropped: Set<number>;
}

/** The text and each of its sentences, bare and without repeats. Only those that fit in a window. */
export function cutParts(ids: number[], window: number, { ends, dropped }: Marks): number[][] {
  const sentences: number[][] = [];
  let ended = true;
  for (const id of ends.size ? ids : []) {
    if (ended && !ends.has(id)) sentences.push([]);
    sentences.at(-1)?.push(id);
    ended = ends.has(id);
  }
  const parts = [ids, ...sentences]
    .map((part) => part.filter((id) => !dropped.has(id)))
    .filter((part) => part.length > 0 && part.length <= window);
  return [...new Map(parts.map((part) => [part.join(), part])).values()];
}
