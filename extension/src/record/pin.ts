/** An optional PIN, which keeps others at the same computer out of the extension's pages. */

import { storage } from "wxt/utils/storage";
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

export interface LockState {
  hasPin: boolean;
  /** When it locks again, in milliseconds since 1970; in the past while it is locked. */
  openUntil: number;
}

const storedPin = sealedDocument<StoredPin>("pin");
/** Session storage is in memory, so closing the browser locks. */
const openUntil = storage.defineItem<number>("session:openUntil", { fallback: 0 });
const inTurn = serial();

export async function lockState(): Promise<LockState> {
  return { hasPin: (await storedPin.read()) !== null, openUntil: await openUntil.getValue() };
}

export async function requireUnlocked(): Promise<void> {
  const { hasPin, openUntil } = await lockState();
  if (hasPin && openUntil <= Date.now()) throw new Error("Locked. Enter your PIN first.");
}

/** For when a person is seen to use the page. In turn, or the click on "Lock" could reopen it. */
export function stayUnlocked(): Promise<void> {
  return inTurn(() => requireUnlocked().then(keepOpen));
}

function keepOpen(): Promise<void> {
  return openUntil.setValue(Date.now() + OPEN_MINUTES * 60_000);
}

export function lock(): Promise<void> {
  return inTurn(() => openUntil.removeValue());
}

export function unlock(pin: string): Promise<void> {
  return inTurn(async () => {
    const stored = await storedPin.read();
    if (!stored) return;
    const wait = Math.ceil((stored.retryAt - Date.now()) / 60_000);
    if (wait > 0) throw new Error(`Too many wrong tries. Try again in ${wait} min.`);
    if (String(await derive(pin, stored.salt, stored.iterations)) === String(stored.hash)) {
      await storedPin.write({ ...stored, wrongTries: 0 });
      return keepOpen();
    }
    const wrongTries = stored.wrongTries + 1;
    const minutes = Math.min(2 ** (wrongTries - FREE_TRIES), LONGEST_WAIT_MINUTES);
    const retryAt = wrongTries < FREE_TRIES ? 0 : Date.now() + minutes * 60_000;
    await storedPin.write({ ...stored, wrongTries, retryAt });
    throw new Error("That is not the PIN.");
  });
}

export async function setPin(pin: string): Promise<void> {
  if (!/^\d{4,12}$/.test(pin)) throw new Error("A PIN has 4 to 12 digits.");
  const salt = [...crypto.getRandomValues(new Uint8Array(16))];
  const hash = await derive(pin, salt, ITERATIONS);
  await storedPin.write({ salt, iterations: ITERATIONS, hash, wrongTries: 0, retryAt: 0 });
  await keepOpen();
}

export function removePin(): Promise<void> {
  return storedPin.remove();
}

async function derive(pin: string, salt: number[], iterations: number): Promise<number[]> {
  const bytes = new TextEncoder().encode(pin);
  const key = await crypto.subtle.importKey("raw", bytes, "PBKDF2", false, ["deriveBits"]);
  const algorithm = { name: "PBKDF2", hash: "SHA-256", salt: Uint8Array.from(salt), iterations };
  return [...new Uint8Array(await crypto.subtle.deriveBits(algorithm, key, 256))];
}
