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
