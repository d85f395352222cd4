import { storage } from "wxt/utils/storage";
import type { Settings } from "../domain/settings";
import { fromFormat1 } from "../domain/settings-1";

/** Only the background writes it; the extension's pages watch it. */
export const storedSettings = storage.defineItem<Partial<Settings>>("local:settings", {
  version: 2,
  migrations: { 2: fromFormat1 },
  fallback: {},
});
