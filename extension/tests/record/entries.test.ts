import { beforeEach, describe, expect, test, vi } from "vitest";
import { giveEachTestAFreshProfile } from "../fresh-profile";
import { assessment, at, message, NOBODY } from "../messages";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const PICTURE = "data:image/png;base64,c2VjcmV0";

let log: typeof import("../../src/record/entries");
let record: typeof import("../../src/record/adding").record;
let importEntries: typeof import("../../src/background/importing").importEntries;
giveEachTestAFreshProfile();
beforeEach(async () => {
  vi.setSystemTime("2027-01-02T12:00:00Z");
  log = await import("../../src/record/entries");
  ({ record } = await import("../../src/record/adding"));
  ({ importEntries } = await import("../../src/background/importing"));
});

const see = (facts, more) =>
  record([{ message: message(facts), assessment: assessment(), ...more }]);
const preview = (facts) => see({ id: null, ...facts }, { isCopy: true });
const listed = async (read) => (await log.listEntries()).map(read).sort();
const texts = () => listed(({ message }) => message.text);
const ids = () => listed(({ id }) => id);
const database = async () => (await import("../../src/record/database")).database();
const wait = (time) => vi.setSystemTime(Date.now() + time);

describe("one entry for each message", () => {
  test("seeing it again adds nothing, whatever its time is said to be", async () => {
    const times = ["2027-01-02T10:00:00Z", "2027-01-02T11:00:00Z"];
    await Promise.all(times.map((time) => see({ time: at(time, "hour") })));
    expect(await ids()).toHaveLength(1);
  });

  test("a repeat counts, in the same chat or another, signed or not", async () => {
    for (const chat of ["a", "b"]) {
      for (const id of ["1", "2"]) await see({ id, conversation: { id: chat }, author: NOBODY });
    }
    expect(await ids()).toHaveLength(4);
  });

  test("a permalink is the same message in a feed and in its thread", async () => {
    const id = "https://x.com/sender/status/1";
    for (const page of ["home", "thread"]) await see({ id, conversation: { id: page } });
    expect(await ids()).toHaveLength(1);
  });

  test("an edit keeps both wordings, and an expanded post only the whole one", async () => {
    const opening = "words that go on for quite a long while";
    for (const text of [`${opening}…`, `${opening} and end`, `${opening}…`, "edited"]) {
      await see({ text });
    }
    expect(await texts()).toEqual(["edited", `${opening} and end`]);
  });

  test("a later sighting fills in the author and the time, over the user's word", async () => {
    await see({ author: NOBODY });
    await log.changeEntry((await ids())[0], { sender: "A guess" });
    await see({ author: NOBODY });
    expect((await log.listEntries())[0].message.author).toMatchObject({ stated: true });
    const facts = { time: at("2027-01-02T10:00:00Z") };
    await see(facts);
    await see({ author: NOBODY });
    expect((await log.listEntries())[0].message).toEqual(message(facts));
  });

  test("a message that reads worse beside the next one is marked urgent, and stays so", async () => {
    for (const urgent of [false, true, false]) {
      await see({}, { assessment: assessment("threat", { urgent }) });
    }
    expect(await listed((entry) => entry.assessment.urgent)).toEqual([true]);
  });
});

describe("copies", () => {
  test.each([[[preview, see]], [[see, preview]]])("one makes no second entry", async (order) => {
    for (const show of order) await show({ author: show === see ? {} : { handle: null } });
    expect(await listed(({ message }) => message.author.handle)).toEqual(["sender"]);
  });

  test("a preview may shorten its sender's name", async () => {
    const from = (name) => ({ author: { handle: null, name }, conversation: { id: "class" } });
    await preview(from("Wren"));
    await see(from("Wren Finch"));
    await preview(from("Wren"));
    expect(await listed(({ message }) => message.author.name)).toEqual(["Wren Finch"]);
  });

  test("an unsigned preview is not put down to a stranger with the same words", async () => {
    await see();
    await preview({ author: NOBODY, aimed: true });
    expect(await listed(({ message }) => `${message.author.handle} ${message.aimed}`)).toEqual([
      "null true",
      "sender false",
    ]);
  });

  test("a deleted preview takes its own message with it, and no other", async () => {
    await preview({ author: { handle: null, name: "Crane" } });
    await log.deleteEntries(await ids());
    wait(DAY);
    await see({ id: "1", author: { name: "Owl" } });
    for (const id of ["2", "3"]) await see({ id, author: { name: "Crane" } });
    expect(await listed(({ message }) => message.id)).toEqual(["1", "3"]);
  });

  test.each([
    [MINUTE, 0],
    [DAY, 1],
  ])("an unsigned one that was deleted %i ms ago leaves %i entries", async (pause, count) => {
    await preview({ author: NOBODY });
    await log.deleteEntries(await ids());
    wait(pause);
    await see();
    expect(await ids()).toHaveLength(count);
  });

  test("a message sent after a preview was seen is not that preview", async () => {
    await preview();
    wait(DAY);
    await see({ time: at(new Date().toISOString()) });
    expect(await ids()).toHaveLength(2);
  });
});

describe("the user's changes", () => {
  test("a page cannot overrule them on whether it was aimed at them", async () => {
    await see({ aimed: true });
    await log.changeEntry((await ids())[0], { aimed: false });
    await see({ aimed: true });
    expect(await listed(({ message }) => message.aimed)).toEqual([false]);
  });

  test("a deleted message stays deleted until they save it", async () => {
    await see();
    await log.deleteEntries(await ids());
    for (const _ of [1, 2, 3]) {
      await see();
      wait(60 * DAY);
      expect(await ids()).toEqual([]);
    }
    await see({}, { change: { saved: true } });
    expect(await listed(({ saved }) => saved)).toEqual([true]);
  });

  test("a deletion can be undone for ten minutes, and then its words and picture go", async () => {
    const imports = [{ message: message({ origin: "picture" }), assessment: assessment() }];
    await importEntries(imports, PICTURE);
    const before = await log.listEntries();
    await log.deleteEntries([before[0].id]);
    wait(9 * MINUTE);
    await log.expireEntries();
    expect(await log.restoreEntries([before[0].id])).toBe(1);
    expect(await log.listEntries()).toEqual(before);
    expect(await log.getPicture(before[0].pictureId)).toBe(PICTURE);

    await log.deleteEntries([before[0].id]);
    wait(11 * MINUTE);
    await log.expireEntries();
    expect(await log.restoreEntries([before[0].id])).toBe(0);
    expect(await (await database()).getAll("entries")).toMatchObject([{ sealed: null }]);
    expect(await (await database()).count("pictures")).toBe(0);
  });

  test("after an erasure, what is still on the sites is recorded again", async () => {
    await see();
    await log.eraseRecord();
    await see();
    expect(await ids()).toHaveLength(1);
  });
});

describe("imports", () => {
  const chat = (facts) =>
    ["a", "b"].map((id) => ({
      message: message({ id, origin: "import", site: "WhatsApp", ...facts }),
      assessment: assessment(),
    }));

  test("importing twice adds nothing, and what was chosen is saved", async () => {
    const neighbours = { before: [message({ text: "hello" })], after: [] };
    const first = await importEntries(chat().map((one) => ({ ...one, neighbours })));
    expect(await importEntries(chat())).toEqual({ ids: first.ids, added: 0 });
    expect(first.added).toBe(2);
    expect(await log.listEntries()).toMatchObject(Array(2).fill({ saved: true, neighbours }));
  });

  test("a message that the page has shown counts once, and its repeat counts too", async () => {
    await see({ site: "WhatsApp Web", time: at("2027-01-01T10:15:00Z", "minute") });
    const { added } = await importEntries(chat({ time: at("2027-01-01T11:15:42+01:00") }));
    expect([added, (await ids()).length]).toEqual([1, 2]);
  });

  test.each([
    [chat({ id: null }), undefined, "needs an id"],
    [chat(), "data:image/svg+xml;base64,AA==", "PNG, JPEG or WebP"],
    [Array(501).fill(chat()[0]), undefined, "At most 500"],
  ])("a bad import is refused whole (%#)", async (imports, picture, cause) => {
    await expect(importEntries(imports, picture)).rejects.toThrow(cause);
    expect(await ids()).toEqual([]);
  });
});

describe("expiry", () => {
  test("entries go after 90 days, unless saved or noted", async () => {
    await see({ text: "noted" });
    await log.changeEntry((await ids())[0], { note: "a note" });
    await log.changeEntry((await ids())[0], { saved: false });
    await see({ text: "aimed", aimed: true });
    await see({ text: "other" });
    await see({ text: "saved" }, { change: { saved: true } });
    wait(89 * DAY);
    expect(await texts()).toEqual(["aimed", "noted", "other", "saved"]);
    wait(2 * DAY);
    expect(await texts()).toEqual(["noted", "saved"]);
  });

  test("un-saving an old entry does not delete it on the spot", async () => {
    await see({}, { change: { saved: true } });
    wait(200 * DAY);
    await log.changeEntry((await ids())[0], { saved: false });
    expect(await ids()).toHaveLength(1);
  });

  test("a flood of strangers' posts pushes out its own oldest, and deleting pushes out none", async () => {
    const { MAX_OTHER_ENTRIES } = await import("../../src/record/retention");
    await see({ text: "aimed", aimed: true });
    await see({ text: "oldest" });
    const db = await database();
    const flood = Array.from({ length: MAX_OTHER_ENTRIES }, (_, index) => String(index));
    const { sealed } = await db.get("entries", (await ids())[0]);
    const { store, done } = db.transaction("entries", "readwrite");
    for (const id of flood) store.add({ id, shelf: "other", since: Date.now() + 1, sealed });
    await done;
    await log.expireEntries();
    await log.deleteEntries(flood.slice(0, 2));
    wait(DAY);
    await see({ text: "newest" });
    await log.expireEntries();
    const count = (shelf) =>
      db.countFromIndex("entries", "age", IDBKeyRange.bound([shelf, 0], [shelf, Infinity]));
    expect([await count("aimed"), await count("other")]).toEqual([1, MAX_OTHER_ENTRIES - 1]);
  });
});

test("nothing readable is stored, and the keys cannot be exported", async () => {
  const conversation = { id: "secret", title: "secret" };
  const facts = { text: "secret", id: "https://x.com/secret", conversation, origin: "picture" };
  await importEntries([{ message: message(facts), assessment: assessment() }], PICTURE);
  const db = await database();
  const [[row], [picture]] = [await db.getAll("entries"), await db.getAll("pictures")];
  const stored = JSON.stringify(row) + Buffer.from(row.sealed.data) + Buffer.from(picture.data);
  expect(stored).not.toMatch(/secret|sender|insult|c2VjcmV0/);
  for (const key of Object.values(await db.get("keys", "keys"))) {
    await expect(crypto.subtle.exportKey("raw", key)).rejects.toThrow("not extractable");
  }
});

test("listeners hear of each addition, change, deletion and undo", async () => {
  const events = [];
  log.onLogEvent(({ event }) => events.push(event));
  const [{ id }] = await see();
  await see();
  await see({}, { change: { saved: true } });
  await log.deleteEntries([id]);
  await log.restoreEntries([id]);
  expect(events).toEqual(["added", "changed", "deleted", "added"]);
});
