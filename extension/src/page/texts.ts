/** Checks text that is no message. A page repeats its labels, so each is sent only once. */

import type { Decision } from "../domain/cover";
import type { Answer, Checker } from "./checker";
import { sightingOfText } from "./sightings";

/** Few, because messages wait while the background works on these. */
const BATCH_TEXTS = 48;
const BATCH_CHARACTERS = 10_000;
const MAX_KNOWN = 20_000;
const MAX_KNOWN_LENGTH = 1000;

/** It is given null if the background fails. */
type Listener = (decision: Decision | null) => void;

export class Texts {
  private known = new Map<string, Decision>();
  private readonly waiting = new Map<string, Listener[]>();
  private busy = false;

  constructor(
    private readonly checker: Checker,
    private readonly onAnswered: () => void,
  ) {}

  /** Calls back at once if the decision is known. */
  check(text: string, listener: Listener): void {
    const decision = this.known.get(text);
    if (decision) listener(decision);
    else if (!this.waiting.get(text)?.push(listener)) this.waiting.set(text, [listener]);
  }

  /** After a change of settings. */
  forget(): void {
    this.known = new Map();
  }

  async send(): Promise<void> {
    if (this.busy || this.waiting.size === 0) return;
    this.busy = true;
    const { known } = this;
    const texts = this.nextBatch();
    if (known.size > MAX_KNOWN) known.clear();
    await this.checker.check(
      texts.map((text) => sightingOfText(text)),
      (answers) => {
        this.busy = answers.includes(undefined);
        // An answer from before a change of settings is asked for again.
        if (known === this.known)
          for (const [at, text] of texts.entries()) this.tell(text, answers[at]);
        this.onAnswered();
      },
    );
  }

  private tell(text: string, answer: Answer): void {
    const listeners = this.waiting.get(text);
    if (answer === undefined || !listeners) return;
    this.waiting.delete(text);
    if (answer && text.length <= MAX_KNOWN_LENGTH) this.known.set(text, answer);
    for (const listener of listeners) listener(answer);
  }

  private nextBatch(): string[] {
    const texts: string[] = [];
    let characters = 0;
    for (const text of this.waiting.keys()) {
      characters += text.length;
      if (texts.push(text) === BATCH_TEXTS || characters > BATCH_CHARACTERS) break;
    }
    return texts;
  }
}
