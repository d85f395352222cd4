/** Runs the content script's work in slices short enough that typing and scrolling stay smooth. */

const SLICE_MS = 6;

export interface Work {
  /** Does one small piece. False when there was none left. */
  step(): boolean;
  /** The browser may draw a frame after this. */
  beforeYielding(): void;
}

export class Slicer {
  /** Counted until the next task, as observer callbacks can follow each other within one. */
  private spent = 0;
  private waking = false;
  private unfinished = false;
  // A timer would be slowed to once a second in a background tab.
  private readonly channel = new MessageChannel();

  constructor(private readonly work: Work) {
    this.channel.port1.onmessage = () => {
      this.spent = 0;
      this.waking = false;
      if (this.unfinished) this.run();
    };
  }

  run(): void {
    const start = performance.now();
    this.unfinished = true;
    if (!this.waking) this.channel.port2.postMessage(null);
    this.waking = true;
    while (this.unfinished && this.spent + performance.now() - start < SLICE_MS) {
      this.unfinished = this.work.step();
    }
    this.work.beforeYielding();
    this.spent += performance.now() - start;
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
