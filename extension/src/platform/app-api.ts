/** What the extension's own pages may ask the background. No content script may ask these. */

import type { Category } from "../domain/categories";
import type { Entry, EntryChange } from "../domain/entry";
import type { Settings } from "../domain/settings";
import type { Strictness } from "../engine";
import type { Verdict } from "../engine/verdict";
import type { LockState } from "../record/pin";
import { caller } from "./page-api";

export interface Site {
  /** A rule's id, or the host name of a site without one. */
  id: string;
  name: string;
  hasRule: boolean;
}

export interface Health {
  /** Why the model cannot run, or null while it can. */
  failure: string | null;
  /** Why the last post could not be logged, or null. */
  logFailure: string | null;
  modelVersion: string | null;
}

/** The model's own opinion of a text, before any of the user's choices. */
export interface Opinion {
  ids: number[];
  score: number;
  scores: Record<Category, number>;
  verdicts: Record<Strictness, Verdict>;
}

export interface OpenRequests {
  /** Starts the model if need be, so that the answer is never stale. */
  health(): Health;
  siteOf(request: { host: string }): Site;
  sites(): Site[];
  changeSettings(change: Partial<Settings>): void;
  check(request: { texts: string[] }): (Opinion | null)[];
  lockState(): LockState;
  lock(): void;
  unlock(request: { pin: string }): void;
  /** The only way past a forgotten PIN: it erases all that the PIN kept private. */
  forgetPin(): void;
}

/** Refused while a PIN is set and has not been entered. */
export interface LockedRequests {
  stayUnlocked(): void;
  entries(): Entry[];
  changeEntry(request: { id: string; change: EntryChange }): Entry;
  deleteEntries(request: { ids: string[] }): void;
  correctionCount(): number;
  forgetCorrections(): void;
  setPin(request: { pin: string }): void;
  removePin(): void;
}

export const askBackground = caller<OpenRequests & LockedRequests>();
