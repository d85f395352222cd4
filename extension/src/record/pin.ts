/** An optional PIN, which keeps others at the same computer out of the extension's pages. */

import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import type { LockState } from "../platform/app-api";
import { serial } from "../platform/serial";
import { sealedDocument } from "./vault";

const ITERATIONS = 600_000;
const FREE_TRIES = 5;
const LONGEST_WAIT_MINUTES = 60;
const OPEN_MINUTES = 10;

interface StoredPin {
  salt: number[];
  iterations: number;
  hash: number[];
  wrongTries: number;
  retryAt: number;
}

/** The PIN was entered in this tab, and holds until this time. */
interface Opening {
  tabId?: number;
  until: number;
}

const storedPin = sealedDocument<StoredPin>("pin");
const erasedAt = sealedDocument<number>("erasedAt");
/** Session storage is in memory, so closing the browser locks. */
const opening = storage.defineItem<Opening>("session:opening");
const inTurn = serial();

export async function lockState(): Promise<LockState> {
  return {
    hasPin: (await storedPin.read()) !== null,
    openUntil: (await currentOpening())?.until ?? 0,
    erasedAt: await erasedAt.read(),
  };
}

/** An opening ends when its tab is closed, or leaves the extension's pages. */
async function currentOpening(): Promise<Opening | null> {
  const current = await opening.getValue();
  if (current?.tabId === undefined) return current;
  const pages = await browser.runtime.getContexts({ tabIds: [current.tabId] });
  return pages.length > 0 ? current : null;
}

export async function isLocked(): Promise<boolean> {
  return (await storedPin.read()) !== null && ((await currentOpening())?.until ?? 0) <= Date.now();
}

export async function requireUnlocked(): Promise<void> {
  if (await isLocked()) throw new Error("Locked. Enter your PIN first.");
}

/** For when a person is seen to use the page. In turn, or the click on "Lock" could reopen it. */
export function stayUnlocked(): Promise<void> {
  return inTurn(async () => {
    await requireUnlocked();
    await keepOpen((await opening.getValue())?.tabId);
  });
}

function keepOpen(tabId?: number): Promise<void> {
  return opening.setValue({ tabId, until: Date.now() + OPEN_MINUTES * 60_000 });
}

export function lock(): Promise<void> {
  return inTurn(() => opening.removeValue());
}

/** So that the extension's other tabs hear of it at once, and show nothing more. */
export function lockWhenItsTabCloses(): void {
  browser.tabs.onRemoved.addListener(async (tabId) => {
    if ((await opening.getValue())?.tabId === tabId) await lock();
  });
}

export function unlock(pin: string, tabId?: number): Promise<void> {
  return inTurn(async () => {
    const stored = await storedPin.read();
    if (!stored) return;
    const wait = Math.ceil((stored.retryAt - Date.now()) / 60_000);
    if (wait > 0) throw new Error(`Too many wrong tries. Try again in ${wait} min.`);
    if (String(await derive(pin, stored.salt, stored.iterations)) === String(stored.hash)) {
      await storedPin.write({ ...stored, wrongTries: 0 });
      return keepOpen(tabId);
    }
    const wrongTries = stored.wrongTries + 1;
    const minutes = Math.min(2 ** (wrongTries - FREE_TRIES), LONGEST_WAIT_MINUTES);
    const retryAt = wrongTries < FREE_TRIES ? 0 : Date.now() + minutes * 60_000;
    await storedPin.write({ ...stored, wrongTries, retryAt });
    throw new Error("That is not the PIN.");
  });
}

export async function setPin(pin: string, tabId?: number): Promise<void> {
  if (!/^\d{4,12}$/.test(pin)) throw new Error("A PIN has 4 to 12 digits.");
  const salt = [...crypto.getRandomValues(new Uint8Array(16))];
  const hash = await derive(pin, salt, ITERATIONS);
  await storedPin.write({ salt, iterations: ITERATIONS, hash, wrongTries: 0, retryAt: 0 });
  await keepOpen(tabId);
}

export function removePin(): Promise<void> {
  return storedPin.remove();
}

/** For after the record was erased. Whoever did that, its owner has to be told. */
export async function forgetPin(): Promise<void> {
  await erasedAt.write(Date.now());
  await removePin();
}

async function derive(pin: string, salt: number[], iterations: number): Promise<number[]> {
  const bytes = new TextEncoder().encode(pin);
  const key = await crypto.subtle.importKey("raw", bytes, "PBKDF2", false, ["deriveBits"]);
  const algorithm = { name: "PBKDF2", hash: "SHA-256", salt: Uint8Array.from(salt), iterations };
  return [...new Uint8Array(await crypto.subtle.deriveBits(algorithm, key, 256))];
}
