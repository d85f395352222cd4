import { beforeEach, expect, test, vi } from "vitest";
import { giveEachTestAFreshProfile } from "../fresh-profile";
import { MANIFEST, post, scored } from "../samples";

// The real model runs in the browser tests. Here a text says what it should score.
const engine = {
  manifest: MANIFEST,
  score: async (texts) => texts.map((text) => scored(text.startsWith("insult") ? 0.9 : 0.1)),
};
vi.mock("../../src/background/model", () => ({
  withEngine: (job) => job(engine),
  warmEngine() {},
}));

vi.mock("../../src/background/tabs");

const NORMAL = { url: "https://x.com/home", tab: { incognito: false } };
const PRIVATE = { url: "https://x.com/home", tab: { incognito: true } };
const INSULT = post({ text: "insult" });

let requests: typeof import("../../src/background/page-requests").pageRequests;
let log: typeof import("../../src/record/entries");
giveEachTestAFreshProfile();
beforeEach(async () => {
  requests = (await import("../../src/background/page-requests")).pageRequests;
  log = await import("../../src/record/entries");
});

const reason = async (post, sender) => (await requests.judge({ posts: [post] }, sender))[0]?.reason;

test("a private window is protected, and leaves nothing on the disk", async () => {
  expect(await reason(INSULT, PRIVATE)).toBe("bullying");
  await requests.act({ action: "fine", post: INSULT }, PRIVATE);
  expect(await reason(INSULT, PRIVATE)).toBeUndefined();
  await requests.act({ action: "hide-person", post: post() }, PRIVATE);
  expect(await reason(post(), PRIVATE)).toBe("muted-person");
  await expect(requests.act({ action: "save", post: INSULT }, PRIVATE)).rejects.toThrow("private");

  const db = await (await import("../../src/record/database")).database();
  expect([await db.count("entries"), await db.count("documents")]).toEqual([0, 0]);
  expect(await (await import("wxt/browser")).browser.storage.local.get()).toEqual({});
  expect([await reason(INSULT, NORMAL), await reason(post(), NORMAL)]).toEqual([
    "bullying",
    undefined,
  ]);
});

test("a preview that may be of the user's own words is covered and not logged", async () => {
  expect(await reason({ ...INSULT, echo: true, maybeMine: true }, NORMAL)).toBe("bullying");
  expect(await log.listEntries()).toEqual([]);
});

test("a hidden person's insult is logged, and their harmless post is not", async () => {
  await requests.act({ action: "hide-person", post: post() }, NORMAL);
  expect([await reason(INSULT, NORMAL), await reason(post(), NORMAL)]).toEqual([
    "bullying",
    "muted-person",
  ]);
  expect(await log.listEntries()).toMatchObject([{ text: "insult", site: "X" }]);
});

test("a post that the model missed can be saved", async () => {
  await requests.act({ action: "save", post: post() }, NORMAL);
  expect(await log.listEntries()).toMatchObject([{ category: null, saved: true }]);
});

test("a link that is not a web address, or an absurd name, is logged as unknown", async () => {
  await reason({ ...INSULT, link: "javascript:alert(1)", displayName: "x".repeat(9999) }, NORMAL);
  expect(await log.listEntries()).toMatchObject([
    { link: null, displayName: null, handle: "sender" },
  ]);
});

test("a log that cannot be written uncovers nothing, and is reported", async () => {
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementationOnce(() => {
    throw new Error("The disk is full.");
  });
  expect(await reason(INSULT, NORMAL)).toBe("bullying");
  const { logFailure } = await import("../../src/background/review");
  expect(await logFailure.getValue()).toBe("The disk is full.");
});
