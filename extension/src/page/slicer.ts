/** Runs the content script's work in slices short enough that typing and scrolling stay smooth. */

const SLICE_MS = 6;
/** On a page so large that each frame is slow, short slices would only mean more such frames. */
const LONGEST_SLICE_MS = 16;
/** Enough for a message or a subtitle, which must not wait a frame because the machine is busy. */
const FEWEST_STEPS = 30;

export interface Work {
  /** What cannot wait or be divided. Its time comes out of the slice. */
  beforeStarting(): void;
  /** Does one small piece. False when there was none left. */
  step(): boolean;
  /** The browser may draw a frame after this. */
  beforeYielding(): void;
}

export class Slicer {
  /** Counted until the next task, as observer callbacks can follow each other within one. */
  private left = SLICE_MS;
  private yieldedAt = 0;
  private waking = false;
  private unfinished = false;
  // A timer would be slowed to once a second in a background tab.
  private readonly channel = new MessageChannel();

  constructor(private readonly work: Work) {
    this.channel.port1.onmessage = () => {
      const away = this.unfinished ? performance.now() - this.yieldedAt : 0;
      this.left = Math.min(Math.max(SLICE_MS, away), LONGEST_SLICE_MS);
      this.waking = false;
      if (this.unfinished) this.run();
    };
  }

  run(): void {
    const deadline = performance.now() + this.left;
    this.unfinished = true;
    if (!this.waking) this.channel.port2.postMessage(null);
    this.waking = true;
    this.work.beforeStarting();
    for (let steps = 0; this.unfinished; steps++) {
      if (steps >= FEWEST_STEPS && performance.now() >= deadline) break;
      this.unfinished = this.work.step();
    }
    this.work.beforeYielding();
    this.yieldedAt = performance.now();
    this.left = deadline - this.yieldedAt;
  }

  stop(): void {
    this.unfinished = false;
    this.channel.port1.close();
  }
}

/** Removes and returns the oldest item. */
export function takeFirst<T>(items: Set<T>): T | undefined {
  for (const item of items) {
    items.delete(item);
    return item;
  }
}
