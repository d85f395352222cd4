import { beforeEach, expect, test, vi } from "vitest";
import { giveEachTestAFreshProfile } from "../fresh-profile";
import { NOBODY, sighting } from "../messages";

vi.mock("../../src/background/model", async () => (await import("./stand-in-engine")).model);
vi.mock("../../src/engine/assess", () => import("./stand-in-engine"));
vi.mock("../../src/background/tabs");

const NORMAL = { url: "https://x.com/home", tab: { incognito: false } };
const PRIVATE = { url: "https://x.com/home", tab: { incognito: true } };
const INSULT = sighting({ text: "insult" });
const THREAT = sighting({ text: "threat" });

let requests: typeof import("../../src/background/page-requests").pageRequests;
let log: typeof import("../../src/record/entries");
let engine: Record<string, unknown>;
giveEachTestAFreshProfile();
beforeEach(async () => {
  requests = (await import("../../src/background/page-requests")).pageRequests;
  log = await import("../../src/record/entries");
  engine = await (await import("../../src/background/model")).withEngine((engine) => engine);
  Object.assign(engine, { scored: [], senders: [] });
});

const decide = async (one, sender = NORMAL) =>
  (await requests.judge({ sightings: [one] }, sender))[0];
const reason = async (...given) => (await decide(...given)).cover?.reason;
const act = (action, sighting, more, sender = NORMAL) =>
  requests.act({ action, sighting, ...more }, sender);

test("a private window is protected, and leaves nothing on the disk", async () => {
  expect(await reason(INSULT, PRIVATE)).toBe("bullying");
  await act("fine", INSULT, {}, PRIVATE);
  expect(await reason(INSULT, PRIVATE)).toBeUndefined();
  await act("hide-person", sighting(), {}, PRIVATE);
  expect(await reason(sighting(), PRIVATE)).toBe("muted-person");
  await expect(act("save", INSULT, {}, PRIVATE)).rejects.toThrow("private");
  await requests.firstTime({ notice: "language" }, PRIVATE);

  const db = await (await import("../../src/record/database")).database();
  expect([await db.count("entries"), await db.count("documents")]).toEqual([0, 0]);
  expect(await (await import("wxt/browser")).browser.storage.local.get()).toEqual({});
  expect([await reason(INSULT), await reason(sighting())]).toEqual(["bullying", undefined]);
});

test("only doubtful and flagged posts wait, and nothing is scored twice", async () => {
  let finish: () => void;
  engine.delay = new Promise((resolve) => (finish = resolve));
  const sightings = ["doubtful", "kind", "insult", "kind"].map((text) => sighting({ text }));
  const early = await requests.glance({ sightings }, NORMAL);
  expect(early.map((decision) => decision !== null)).toEqual([false, true, false, true]);
  expect(await requests.glance({ sightings: sightings.slice(0, 1) }, NORMAL)).toEqual([null]);
  finish();
  await requests.judge({ sightings }, NORMAL);
  await act("save", sightings[0]);
  expect(engine.scored).toEqual(["doubtful", "kind", "insult", "doubtful again"]);
});

test("only one sender's consecutive messages are judged together", async () => {
  const said = (text, author, follows = true) => ({ ...sighting({ text, author }), follows });
  const other = { handle: "other" };
  const sightings = [
    ...[said("a", {}), said("b", {}), said("c", other), said("d", other, false)],
    ...[said("e", NOBODY), said("f", NOBODY)],
    ...["g", "h"].map((text) => ({
      ...sighting({ text, author: NOBODY, aimed: true }),
      follows: true,
    })),
  ];
  await requests.judge({ sightings }, NORMAL);
  expect(engine.senders[0]).toEqual(["0", "0", "1", "2", "3", "4", "5", "5"]);
});

test("the page hears of a language that cannot be read, and may say so once for a site", async () => {
  expect(await decide(sighting({ text: "foreign" }))).toMatchObject({ unchecked: "language" });
  const first = (url) => requests.firstTime({ notice: "language" }, { url });
  const answers = [NORMAL.url, NORMAL.url, "https://discord.com/"].map(first);
  expect(await Promise.all(answers)).toEqual([true, false, true]);
});

test.each([
  [{ title: "chess club" }, false],
  [{ title: "secret club" }, true],
  [{ address: "https://x.com/r/secret/1" }, true],
  [{ address: "https://x.com/secret_name/secret1" }, false],
])("a post is as sensitive as its place: %o", async (place, sensitive) => {
  const conversation = { id: "1", title: null, address: null, ...place };
  await decide(sighting({ text: "insult", author: { handle: "secret_name" }, conversation }));
  expect((await log.listEntries())[0].assessment.sensitive).toBe(sensitive);
});

test("what may be the user's own, or is no message, is covered and not recorded", async () => {
  expect(await reason({ ...INSULT, maybeMine: true })).toBe("bullying");
  expect(await reason({ ...INSULT, role: "text" })).toBe("bullying");
  expect(await log.listEntries()).toEqual([]);
});

test("a message that turns out to be the user's own leaves the record", async () => {
  await decide(INSULT);
  expect(await reason({ ...INSULT, mine: true })).toBeUndefined();
  expect(await log.listEntries()).toEqual([]);
});

test("a hidden person's insult is recorded, and their harmless post is not", async () => {
  await act("hide-person", sighting());
  expect([await reason(INSULT), await reason(sighting())]).toEqual(["bullying", "muted-person"]);
  expect(await log.listEntries()).toMatchObject([{ message: { text: "insult", site: "X" } }]);
});

test("a post that the model missed can be saved, or given a kind", async () => {
  await act("save", sighting());
  expect(await log.listEntries()).toMatchObject([{ assessment: { category: null }, saved: true }]);
  await act("correct-kind", sighting(), { category: "threat" });
  expect(await log.listEntries()).toMatchObject([{ statedCategory: "threat" }]);
  expect((await decide(sighting())).cover).toMatchObject({ category: "threat", offersHelp: true });
  await act("undo", sighting());
  expect(await log.listEntries()).toMatchObject([{ statedCategory: null, saved: true }]);
});

test("“Cover this” on text that is no message holds all over its site", async () => {
  await act("cover", sighting({ conversation: { id: "/a" } }, "text"));
  expect(await reason(sighting({ conversation: { id: "/b" } }, "text"))).toBe("your-choice");
  expect(await reason(sighting())).toBeUndefined();
});

test("“This is fine” asks first about a threat, and undoing it brings the entry back", async () => {
  await decide(THREAT);
  const before = await log.listEntries();
  expect((await act("fine", THREAT)).question).toMatch("threat");
  expect(await reason(THREAT)).toBe("bullying");
  for (const _ of [1, 2]) await act("fine", THREAT, { sure: true });
  expect(await decide(THREAT)).toMatchObject({ cover: null, choice: "fine" });
  expect(await log.listEntries()).toEqual([]);
  await act("undo", THREAT);
  expect(await log.listEntries()).toEqual(before);
});

test("without the PIN, “This is fine” takes nothing from the record and teaches nothing", async () => {
  const pin = await import("../../src/record/pin");
  await pin.setPin("2468");
  await pin.lock();
  for (const id of ["1", "2", "3"]) {
    const insult = sighting({ text: "insult", id });
    expect(await reason(insult)).toBe("bullying");
    expect((await act("fine", insult)).remark).toMatch("locked");
  }
  expect(await log.listEntries()).toHaveLength(3);
});

test("a false site, a link that is no web address and an absurd name are not recorded", async () => {
  const conversation = { address: "javascript:alert(1)" };
  const author = { name: "x".repeat(9999) };
  const time = { at: "2h", precision: "hour" };
  await decide(sighting({ text: "insult", site: "Other", conversation, author, time }));
  expect((await log.listEntries())[0].message).toMatchObject({
    site: "X",
    conversation: { address: null },
    author: { name: null, handle: "sender" },
    time: null,
  });
});

test("a busy record holds up no cover, and gets the message afterwards", async () => {
  let finish: () => void;
  const { inTurn } = await import("../../src/record/row-store");
  void inTurn(() => new Promise<void>((resolve) => (finish = resolve)));
  expect(await reason(INSULT)).toBe("bullying");
  finish();
  expect(await log.listEntries()).toHaveLength(1);
}, 30_000);

test("a record that cannot be written uncovers nothing, and is reported", async () => {
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementationOnce(() => {
    throw new Error("The disk is full.");
  });
  expect(await reason(INSULT)).toBe("bullying");
  const { logFailure } = await import("../../src/background/review");
  expect(await logFailure.getValue()).toBe("The disk is full.");
});
