import { storage } from "wxt/utils/storage";
import type { Settings } from "../domain/settings";

/** Only the background writes it; the extension's pages watch it. */
export const storedSettings = storage.defineItem<Partial<Settings>>("local:settings", {
  version: 1,
  fallback: {},
});
