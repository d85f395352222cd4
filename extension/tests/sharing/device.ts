import { vi } from "vitest";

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
