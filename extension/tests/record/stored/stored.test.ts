/**
 * Each format-N.json is all that a release had stored, with its keys exported for the purpose.
 * Every later release must open it whole. Add files; never change one.
 */

import { readdirSync, readFileSync } from "node:fs";
import { openDB } from "idb";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";
import { giveEachTestAFreshProfile } from "../../fresh-profile";
import { assessment, at, message, NOBODY, sighting } from "../../messages";

const FILES = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".json"));

const THREAT = {
  text: "watch your back tomorrow 🔪",
  id: "https://x.com/sender/status/1",
  time: at("2027-01-02T08:00:00.000Z"),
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

test("a note stays with its own repeat, which the first release knew by the page's clock", async () => {
  const { seal } = await import("../../../src/record/vault");
  const db = await (await import("../../../src/record/database")).database();
  const minutes = ["10", "11", "12"];
  const facts = { text: "again", site: "X", handle: "sender", displayName: null, link: null };
  for (const id of minutes) {
    const own = { id, note: id, seenAt: Date.now(), postedAt: `09:${id}, 14/12/2020`, score: null };
    const sealed = await seal({ ...facts, ...own, aimed: true });
    await db.put("entries", { id, postKey: id, shelf: "saved", since: 0, sealed });
  }
  const { record } = await import("../../../src/record/adding");
  for (const id of minutes.toReversed()) {
    const time = at(`2020-12-14T09:${id}:00+05:30`, "minute");
    await record([{ message: message({ text: "again", id, time }), assessment: assessment() }]);
  }
  const entries = await (await import("../../../src/record/entries")).listEntries();
  expect(entries.map(({ message, note }) => message.id === note)).toEqual([true, true, true]);
});

describe.each(FILES)("%s", (file) => {
  beforeEach(() => restore(JSON.parse(readFileSync(`${import.meta.dirname}/${file}`, "utf8"))));

  const listed = async () => (await import("../../../src/record/entries")).listEntries();
  const see = async (facts) => {
    const { record } = await import("../../../src/record/adding");
    await record([{ message: message(facts), assessment: assessment() }]);
  };

  test("its entries open whole", async () => {
    expect(await listed()).toMatchObject([
      {
        message: { text: "what a loser", site: "forum.example", author: NOBODY, time: null },
        timeInWords: "2h",
        saved: false,
      },
      {
        id: "cc672f94-b047-47fc-97d2-b1d2ab4ab99c",
        message: message(THREAT),
        assessment: { category: "threat", urgent: true, score: 0.97, model: "2027.01.02-00000000" },
        seenAt: Date.parse("2027-01-02T09:00:00Z"),
        confirmed: true,
        saved: true,
        note: "After practice",
      },
    ]);
  });

  test("its posts are not recorded a second time, but their repeats are", async () => {
    const loser = { text: "what a loser", site: "forum.example", author: NOBODY };
    for (const _ of [1, 2]) {
      await see({ ...THREAT, conversation: { id: "thread" } });
      await see({ text: "deleted" });
      await see({ ...loser, conversation: { id: "/topic" }, id: "first" });
    }
    expect(await listed()).toMatchObject([
      { message: { id: "first" } },
      { assessment: { category: "threat", urgent: true }, note: "After practice" },
    ]);
    await see({ ...loser, conversation: { id: "/topic" }, id: "second" });
    await see({ text: "deleted", id: "2" });
    expect(await listed()).toHaveLength(4);
  });

  test("its PIN still locks and unlocks", async () => {
    const pin = await import("../../../src/record/pin");
    await expect(pin.requireUnlocked()).rejects.toThrow("Locked");
    await pin.unlock("2468");
    await pin.requireUnlocked();
  });

  test("its corrections and settings are kept", async () => {
    const { currentCorrections } = await import("../../../src/record/correction-store");
    const corrections = await currentCorrections();
    expect(corrections.about(sighting({ text: "just a joke" })).choice).toBe("fine");
    const stranger = { text: "just a joke", author: { handle: "stranger" } };
    expect(corrections.about(sighting(stranger))).toBeUndefined();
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
