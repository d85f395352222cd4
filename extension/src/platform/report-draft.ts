/**
 * The ticks and words of a report that is being made. They are kept in the browser's memory, so that
 * they outlast the page and the lock, and are never written to disk.
 */

import { storage } from "wxt/utils/storage";

export const tickedEntries = storage.defineItem<string[]>("session:tickedEntries", {
  fallback: [],
});

export const reportPreface = storage.defineItem("session:reportPreface", {
  fallback: { about: "", preparedBy: "", introduction: "" },
});

export function forgetReportDraft(): Promise<void> {
  return storage.removeItems([tickedEntries, reportPreface]);
}
