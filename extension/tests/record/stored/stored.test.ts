/**
 * Each format-N.json is all that a release had stored, with its keys exported for the purpose.
 * Every later release must open it whole. Add files; never change one.
 */

import { readdirSync, readFileSync } from "node:fs";
import { openDB } from "idb";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";
import { giveEachTestAFreshProfile } from "../../fresh-profile";
import { FINDING, post } from "../../samples";

const FILES = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".json"));

const THREAT = {
  text: "watch your back tomorrow 🔪",
  link: "https://x.com/sender/status/1",
  postedAt: "2027-01-02T08:00:00.000Z",
  aimed: true,
};

/** Turns the file's stand-ins for keys and bytes back into the real things. */
async function revive(value) {
  if (value === null || typeof value !== "object") return value;
  if (value.$key) {
    return crypto.subtle.importKey("jwk", value.$key, value.algorithm, false, value.$key.key_ops);
  }
  if (value.$bytes) return new Uint8Array(Buffer.from(value.$bytes, "base64"));
  if (value.$buffer) return new Uint8Array(Buffer.from(value.$buffer, "base64")).buffer;
  const fields = Object.entries(value).map(async ([name, field]) => [name, await revive(field)]);
  return Object.fromEntries(await Promise.all(fields));
}

async function restore({ writtenAt, storageLocal, database }) {
  vi.setSystemTime(writtenAt);
  await fakeBrowser.storage.local.set(storageLocal);
  const stores = Object.entries(database.stores);
  const db = await openDB(database.name, database.version, {
    upgrade(db) {
      for (const [name, { keyPath, indexes }] of stores) {
        const store = db.createObjectStore(name, { keyPath });
        for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
      }
    },
  });
  for (const [name, { keyPath, rows }] of stores) {
    for (const [key, row] of Object.entries(rows)) {
      await db.put(name, await revive(row), keyPath ? undefined : key);
    }
  }
  db.close();
}

giveEachTestAFreshProfile();

describe.each(FILES)("%s", (file) => {
  beforeEach(() => restore(JSON.parse(readFileSync(`${import.meta.dirname}/${file}`, "utf8"))));

  test("its entries open, and its posts are not logged a second time", async () => {
    const log = await import("../../../src/record/entries");
    await log.record(post(THREAT), "X", FINDING);
    await log.record(post({ text: "deleted" }), "X", FINDING);
    expect(await log.listEntries()).toMatchObject([
      { text: "what a loser", handle: null, site: "forum.example", postedAt: "2h", saved: false },
      {
        ...THREAT,
        handle: "sender",
        displayName: "A Sender",
        site: "X",
        seenAt: Date.parse("2027-01-02T09:00:00Z"),
        category: "threat",
        urgent: true,
        score: 0.97,
        modelVersion: "2027.01.02-00000000",
        confirmed: true,
        saved: true,
        note: "After practice",
      },
    ]);
  });

  test("its PIN still locks and unlocks", async () => {
    const pin = await import("../../../src/record/pin");
    await expect(pin.requireUnlocked()).rejects.toThrow("Locked");
    await pin.unlock("2468");
    await pin.requireUnlocked();
  });

  test("its corrections and settings are kept", async () => {
    const { storedChoices } = await import("../../../src/background/corrections");
    const { postIdentity } = await import("../../../src/domain/people");
    expect((await storedChoices()).get(postIdentity(post({ text: "just a joke" }), "x"))).toBe(
      "fine",
    );
    const { currentSettings } = await import("../../../src/background/settings-store");
    expect(await currentSettings()).toMatchObject({
      strictness: "strict",
      categoriesOff: ["exclusion"],
      sitesOff: ["twitch"],
      addedSites: ["forum.example"],
      mutedWords: ["rat", "🐀"],
      mutedPeople: [{ name: "sender", site: "x" }],
      trustedPeople: [{ name: "pal", site: null }],
      ownNames: ["me"],
    });
  });
});
