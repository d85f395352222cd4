/** Asking a background that the browser may stop at any moment. */

import { browser } from "wxt/browser";
import { Refusal } from "../platform/page-api";

const RETRY_DELAYS_MS = [0, 100, 500];
/** Many times a cold start. Past it, posts are released and the user is told. */
const PATIENCE_MS = 10_000;

/** True once the extension was updated or removed, which leaves this script running alone. */
export function isOrphaned(): boolean {
  return !browser.runtime?.id;
}

/** For requests that are safe to repeat. */
export async function persistently<T>(request: () => Promise<T>): Promise<T> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await inTime(request());
    } catch (error) {
      if (error instanceof Refusal || isOrphaned()) throw error;
      await new Promise((resume) => setTimeout(resume, delay));
    }
  }
  return inTime(request());
}

function inTime<T>(answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Refusal("Feedveil did not answer.")), PATIENCE_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
