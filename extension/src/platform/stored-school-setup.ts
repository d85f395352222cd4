import { storage } from "wxt/utils/storage";
import type { SchoolSetup } from "../domain/school-setup";

/** The background's checked copy of the browser's policy, which can be slow to read. */
export const schoolSetup = storage.defineItem<SchoolSetup>("local:schoolSetup", {
  fallback: { problems: [] },
});
