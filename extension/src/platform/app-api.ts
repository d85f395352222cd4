/** What the extension's own pages may ask the background. No content script may ask these. */

import type { Assessment } from "../domain/assessment";
import type { Correction } from "../domain/corrections";
import type { Entry, EntryChange, Import } from "../domain/entry";
import type { Settings } from "../domain/settings";
import type { Site } from "../domain/sites/site";
import { caller } from "./page-api";

export interface Health {
  /** Why the model cannot run, or null while it can. */
  failure: string | null;
  /** Why the last post could not be logged, or null. */
  logFailure: string | null;
  modelVersion: string | null;
}

export interface LockState {
  hasPin: boolean;
  /** When it locks again, in milliseconds since 1970; in the past while it is locked. */
  openUntil: number;
  /** When "I forgot my PIN" last erased the record. */
  erasedAt: number | null;
}

export const MAX_IMPORTS_PER_REQUEST = 500;
export const MAX_PICTURE_LENGTH = 20_000_000;

export interface OpenRequests {
  /** Starts the model if need be, so that the answer is never stale. */
  health(): Health;
  siteOf(request: { host: string }): Site;
  sites(): Site[];
  /** Send it while asking the browser for these sites. Each is added if and when that is allowed. */
  askForSites(request: { hosts: string[] }): void;
  /** While locked, it takes only a change that protects more. */
  changeSettings(change: Partial<Settings>): void;
  /** At the user's strictness. One sender's consecutive texts are judged together. */
  assess(request: { texts: string[]; senders?: (string | null)[] }): Assessment[];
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
  /** The same in parts, for a record of any size. Start with "", and go on until `next` is null. */
  entriesAfter(request: { id: string }): { entries: Entry[]; next: string | null };
  latestEntries(): Entry[];
  changeEntry(request: { id: string; change: EntryChange }): Entry;
  deleteEntries(request: { ids: string[] }): void;
  /** Undoes a deletion made in the last ten minutes, and gives the number that came back. */
  restoreEntries(request: { ids: string[] }): number;
  /**
   * Saves each message unless the record has it, and gives its entry's id. Each needs an id. `picture`, a data:
   * address of a PNG, JPEG or WebP, is kept once for them all.
   */
  importEntries(request: { imports: Import[]; picture?: string }): { ids: string[]; added: number };
  /** As a data: address. */
  picture(request: { id: string }): string | null;
  /** Newest first. */
  corrections(): Correction[];
  undoCorrection(request: { key: string }): void;
  forgetCorrections(): void;
  removeSite(request: { host: string }): void;
  setPin(request: { pin: string }): void;
  removePin(): void;
}

export const askBackground = caller<OpenRequests & LockedRequests>();
