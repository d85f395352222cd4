import { storage } from "wxt/utils/storage";

/** Changes whenever the background stores something, so that an open page can read it again. */
export const revision = storage.defineItem<string>("session:familyRevision");

export function announceChange(): Promise<void> {
  return revision.setValue(crypto.randomUUID());
}
