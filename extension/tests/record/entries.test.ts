import { beforeEach, expect, test, vi } from "vitest";
import { giveEachTestAFreshProfile } from "../fresh-profile";
import { FINDING, post } from "../samples";

const DAY = 24 * 60 * 60 * 1000;

let log: typeof import("../../src/record/entries");
giveEachTestAFreshProfile();
beforeEach(async () => {
  log = await import("../../src/record/entries");
});

const see = (facts, change) => log.record(post(facts), "X", FINDING, change);
const logged = async (field) => (await log.listEntries()).map((entry) => entry[field]).sort();

test("a post is logged once, however often and at whatever moment it is seen", async () => {
  await Promise.all([see({ postedAt: "1m" }), see({ postedAt: "2m" }), see({ postedAt: "1h" })]);
  expect(await logged("postedAt")).toEqual(["1m"]);
});

test("the same words sent again, or by someone else, are another entry", async () => {
  await see({ postedAt: "2027-01-01T10:00:00Z" });
  await see({ postedAt: "2027-01-01T11:00:00Z" });
  await see({ link: "https://x.com/sender/status/1" });
  await see({ handle: "another" });
  expect(await log.listEntries()).toHaveLength(4);
});

test.each([[[true, false]], [[false, true]]])(
  "a preview and its post make one entry (%j)",
  async (order) => {
    for (const echo of order) await see(echo ? { echo, handle: null, aimed: true } : {});
    expect(await log.listEntries()).toMatchObject([{ handle: "sender", aimed: true }]);
  },
);

test("a repeat is told apart by a date in the site's own spelling", async () => {
  for (const time of ["10:15", "10:16", "10:15"]) await see({ postedAt: `${time}, 01/02/2027` });
  expect(await log.listEntries()).toHaveLength(2);
});

test("an unsigned message is not put down to a stranger who wrote the same words", async () => {
  const message = { handle: null, displayName: null, aimed: true };
  for (const facts of [{}, message, message, {}]) await see(facts);
  const entries = (await log.listEntries()).map(({ handle, aimed }) => `${handle} ${aimed}`);
  expect(entries.sort()).toEqual(["null true", "sender false"]);
});

test("a page cannot overrule the user on whether a post was aimed at them", async () => {
  await see({ aimed: true });
  await log.changeEntry((await logged("id"))[0], { aimed: false });
  await see({ aimed: true });
  expect(await logged("aimed")).toEqual([false]);
});

test("a deleted post stays deleted when it is seen again, until the user saves it", async () => {
  await see();
  await log.deleteEntries(await logged("id"));
  await see();
  expect(await log.listEntries()).toEqual([]);
  await see({}, { saved: true });
  expect(await logged("saved")).toEqual([true]);
});

test("calling a post fine takes back its entry, unless it was saved", async () => {
  await see({ text: "joke" });
  await see({ text: "kept" }, { saved: true });
  for (const text of ["joke", "kept"]) await log.retract(post({ text }), "X");
  expect(await logged("text")).toEqual(["kept"]);
});

test("entries expire after 90 days unless saved", async () => {
  await see({ text: "aimed", aimed: true });
  await see({ text: "other" });
  await see({ text: "saved" }, { saved: true });
  vi.setSystemTime(Date.now() + 89 * DAY);
  expect(await logged("text")).toEqual(["aimed", "other", "saved"]);
  vi.setSystemTime(Date.now() + 2 * DAY);
  expect(await logged("text")).toEqual(["saved"]);
});

test("un-saving an old entry does not delete it on the spot", async () => {
  await see({}, { saved: true });
  vi.setSystemTime(Date.now() + 200 * DAY);
  await log.changeEntry((await logged("id"))[0], { saved: false });
  expect(await log.listEntries()).toHaveLength(1);
});

test("a flood of strangers' posts pushes out only the oldest of its own kind", async () => {
  await see({ text: "aimed", aimed: true });
  await see({ text: "other" });
  const db = await (await import("../../src/record/database")).database();
  const { store, done } = db.transaction("entries", "readwrite");
  for (let id = 0; id < log.MAX_OTHER_ENTRIES; id++) {
    store.put({ id: String(id), shelf: "other", since: Date.now() + 1, sealed: null });
  }
  await done;
  expect(await logged("text")).toEqual(["aimed"]);
});

test("nothing readable is stored, and the keys cannot be exported", async () => {
  await see({ text: "secret words", link: "https://x.com/secret" });
  const db = await (await import("../../src/record/database")).database();
  const [row] = await db.getAll("entries");
  expect(JSON.stringify(row) + Buffer.from(row.sealed.data)).not.toMatch(/secret|sender|insult/);
  for (const key of Object.values(await db.get("keys", "keys"))) {
    await expect(crypto.subtle.exportKey("raw", key)).rejects.toThrow("not extractable");
  }
});

test("listeners hear of each addition, change and deletion", async () => {
  const events = [];
  log.onLogEvent(({ event }) => events.push(event));
  await see();
  await see();
  await see({}, { saved: true });
  await log.deleteAllEntries();
  expect(events).toEqual(["added", "changed", "deleted"]);
});
