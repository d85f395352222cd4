import { vi } from "vitest";
import { isGrave } from "../../src/domain/categories";
import { assessment, entry, message } from "../messages";

/** An entry that is first seen now, and aimed at the child unless it says otherwise. */
export function seen({ id = "1", category = "insult", answers = {}, ...facts } = {}) {
  return entry({
    id,
    message: message({ id, aimed: true, ...facts }),
    assessment: assessment(category, { urgent: isGrave(category), ...answers }),
  });
}

/** The sharing code as a worker that has just woken finds it: with nothing but the disk. */
export async function wake() {
  vi.resetModules();
  return {
    ...(await import("../../src/sharing/outbox")),
    ...(await import("../../src/sharing/pairings")),
    ...(await import("../../src/sharing/store")),
    ...(await import("../../src/sharing/sync")),
  };
}

export function passTime(milliseconds = 1000) {
  vi.setSystemTime(Date.now() + milliseconds);
}
