/** Firefox's own consent to data leaving the device. Chrome has no such thing. */

import { type Browser, browser } from "wxt/browser";
import { SHARED_DATA } from "./shared-data";

const CONSENT = { data_collection: SHARED_DATA } as Browser.permissions.Permissions;

/** Call it straight from a click. */
export async function askForDataConsent(): Promise<void> {
  if (import.meta.env.FIREFOX && !(await browser.permissions.request(CONSENT))) {
    throw new Error("Feedveil cannot share anything unless you allow it when Firefox asks.");
  }
}

export async function hasDataConsent(): Promise<boolean> {
  return !import.meta.env.FIREFOX || browser.permissions.contains(CONSENT);
}
