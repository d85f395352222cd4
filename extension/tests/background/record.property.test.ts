/** No sequence of seeing, deleting and correcting loses or doubles a message. */

import { IDBFactory } from "fake-indexeddb";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";
import { giveEachTestAFreshProfile } from "../fresh-profile";
import { sighting } from "../messages";

vi.mock("../../src/background/model", async () => (await import("./stand-in-engine")).model);
vi.mock("../../src/engine/assess", () => import("./stand-in-engine"));
vi.mock("../../src/background/tabs");

const TAB = { url: "https://x.com/messages", tab: { incognito: false } };

/** Two chats with the same words, in which ids repeat too. The last of each is in the inbox. */
const MESSAGES = ["Crane", "Owl"].flatMap((name) =>
  ["threat", "threat", "blackmail"].map((text, index) => ({
    text,
    id: String(index),
    author: { handle: name.toLowerCase(), name },
    conversation: { id: name },
    aimed: true,
  })),
);
const previewOf = ({ text, author }) =>
  sighting({ text, id: null, author: { ...author, handle: null }, aimed: true }, "copy");

const which = fc.nat(MESSAGES.length - 1);
const about = (...actions) => fc.record({ do: fc.constantFrom(...actions), which });
const step = fc.oneof(
  { weight: 5, arbitrary: about("see", "seeInTwoTabs", "preview") },
  { weight: 6, arbitrary: about("delete", "restore", "fine", "undo", "save", "correctKind") },
  { weight: 1, arbitrary: about("restart", "anHourPasses", "forgetCorrections") },
);

/** The extension, and a plain account of what the user would say is in their record. */
class World {
  states = MESSAGES.map(() => ({ isSeen: false, isDeleted: false, isFine: false }));

  async restart() {
    vi.resetModules();
    this.page = (await import("../../src/background/page-requests")).pageRequests;
    this.log = await import("../../src/record/entries");
    this.corrections = await import("../../src/record/correction-store");
  }

  act = (action, facts, more) =>
    this.page.act({ action, sighting: sighting(facts), sure: true, ...more }, TAB);

  async see(facts, state) {
    const [{ cover }] = await this.page.judge({ sightings: [sighting(facts)] }, TAB);
    expect(cover === null).toBe(state.isFine);
    state.isSeen = true;
  }

  async seeInTwoTabs(facts, state) {
    await Promise.all([this.see(facts, state), this.see(facts, state)]);
  }

  async preview(facts, state) {
    if (facts.text !== "blackmail") return;
    await this.page.judge({ sightings: [previewOf(facts)] }, TAB);
    state.isSeen = true;
  }

  async delete(facts, state) {
    const entry = (await this.log.listEntries()).find((entry) => isOf(entry, facts));
    if (!entry) return;
    await this.log.deleteEntries([entry.id]);
    Object.assign(state, { isDeleted: true, binned: entry.id });
  }

  async restore(_, state) {
    if (!state.binned) return;
    await this.log.restoreEntries([state.binned]);
    Object.assign(state, { isDeleted: false, binned: null });
  }

  async fine(facts, state) {
    await this.see(facts, state);
    await this.act("fine", facts);
    if (!state.isFine) state.isSetAside = !state.isSaved && !state.isDeleted;
    state.isFine = true;
  }

  async undo(facts, state) {
    await this.act("undo", facts);
    Object.assign(state, { isFine: false, isSetAside: false });
  }

  async save(facts, state) {
    await this.act("save", facts);
    Object.assign(state, { ...KEPT, isSaved: true });
  }

  async correctKind(facts, state) {
    await this.act("correct-kind", facts, { category: "insult" });
    Object.assign(state, { ...KEPT, isFine: false });
  }

  async anHourPasses() {
    vi.setSystemTime(Date.now() + 3_600_000);
    await this.log.expireEntries();
    for (const state of this.states) {
      if (state.isDeleted) Object.assign(state, { binned: null, isSaved: false });
    }
  }

  async forgetCorrections() {
    await this.corrections.forgetCorrections();
    for (const state of this.states) Object.assign(state, { isFine: false, isSetAside: false });
  }

  async check() {
    const entries = await this.log.listEntries();
    const counts = MESSAGES.map((facts) => entries.filter((entry) => isOf(entry, facts)).length);
    const expected = this.states.map((one) =>
      Number(one.isSeen && !one.isDeleted && !one.isSetAside),
    );
    expect(counts).toEqual(expected);
    expect(entries).toHaveLength(expected.filter(Boolean).length);
  }
}

const KEPT = { isSeen: true, isDeleted: false, isSetAside: false, binned: null };

function isOf({ message }, { id, text, author }) {
  return message.author.name === author.name && message.text === text && (message.id ?? id) === id;
}

giveEachTestAFreshProfile();

test("the record holds each message that it should, once", { timeout: 120_000 }, async () => {
  const holds = fc.asyncProperty(
    fc.array(step, { minLength: 15, maxLength: 40 }),
    async (steps) => {
      globalThis.indexedDB = new IDBFactory();
      fakeBrowser.reset();
      const world = new World();
      await world.restart();
      for (const { do: action, which } of steps) {
        await world[action](MESSAGES[which], world.states[which]);
        await world.check();
      }
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: Number(process.env.RUNS ?? 40) });
});
