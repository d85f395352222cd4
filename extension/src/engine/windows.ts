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

/** The sentences that fit in a window. Each keeps the marks that end it. */
export function cutSentences(ids: number[], window: number, ends: number[]): number[][] {
  const sentences: number[][] = [];
  let ended = true;
  for (const id of ids) {
    const isEnd = ends.includes(id);
    if (ended && !isEnd) sentences.push([]);
    sentences.at(-1)?.push(id);
    ended = isEnd;
  }
  return sentences.filter((sentence) => sentence.length <= window);
}
