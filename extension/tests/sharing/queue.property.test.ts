import { IDBFactory } from "fake-indexeddb";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CATEGORY_IDS } from "../../src/domain/categories";
import { LEVELS } from "../../src/sharing/protocol/messages";
import { giveEachTestAFreshProfile } from "../fresh-profile";
import { passTime, seen, wake } from "./device";
import { AGREEMENT, FakeServer } from "./fake-server";

giveEachTestAFreshProfile();

const weighted = (weight, arbitrary) => ({ weight, arbitrary });
const choice = fc.oneof(
  weighted(
    12,
    fc.record({
      do: fc.constant("see"),
      category: fc.constantFrom(null, ...CATEGORY_IDS),
      aimed: fc.constantFrom(true, true, false),
    }),
  ),
  weighted(4, fc.record({ do: fc.constant("send"), which: fc.nat() })),
  weighted(4, fc.record({ do: fc.constant("withdraw"), which: fc.nat() })),
  weighted(4, fc.record({ do: fc.constant("chooseLevel"), level: fc.constantFrom(...LEVELS) })),
  weighted(1, fc.record({ do: fc.constant("unpair") })),
);
const step = fc.oneof(
  weighted(12, choice),
  weighted(
    6,
    fc.record({
      do: fc.constant("sync"),
      weather: fc.constantFrom(
        "clear",
        "request lost",
        "reply lost",
        "old reply",
        "echo",
        "forged",
      ),
      meanwhile: fc.option(choice),
    }),
  ),
  weighted(1, fc.record({ do: fc.constantFrom("restart", "midnight") })),
);

/** A child, their device and a server, with a plain account of what the child has agreed to. */
class World {
  server = new FakeServer();
  device;
  level = "flagged";
  seen = [];
  /** By a post's text: how it may go now. A post that may not go is absent. */
  mayGo = new Map();
  /** By text, what the child knew to be delivered when they stopped more from going. */
  staying = new Set();
  violations = [];

  async start() {
    this.device = await wake();
    await this.device.changeSharing((sharing) => this.device.begin(sharing, AGREEMENT));
  }

  async take(step) {
    passTime();
    await this[step.do](step);
  }

  async see({ category, aimed }) {
    const id = `post ${this.seen.length}`;
    this.seen.push(seen({ id, text: id, category, aimed }));
    if (
      this.level === "flagged" &&
      aimed &&
      ![null, "identity", "sexual", "blackmail"].includes(category)
    ) {
      this.mayGo.set(id, "automatically");
    }
    // The whole record is offered again, as after every restart.
    await this.change((sharing) => this.device.shareAutomatically(sharing, this.seen, () => false));
  }

  async send({ which }) {
    const post = this.seen[which % this.seen.length];
    if (!post || this.level === "unpaired") return;
    if (!this.mayGo.has(post.id) && !this.staying.has(post.id)) this.mayGo.set(post.id, "by_child");
    await this.change((sharing) => this.device.shareByHand(sharing, post, ""));
  }

  async withdraw({ which }) {
    const id = this.seen[which % this.seen.length]?.id;
    this.mayGo.delete(id);
    this.staying.delete(id);
    await this.change((sharing) => this.device.takeBack(sharing, (item) => item.entryId === id));
  }

  async chooseLevel({ level }) {
    if (this.level === "unpaired") return;
    this.level = level;
    if (level !== "flagged") await this.stop((how) => how === "automatically");
    await this.change((sharing) => this.device.chooseLevel(sharing, "device", level));
  }

  async unpair() {
    this.level = "unpaired";
    await this.stop(() => true);
    await this.change((sharing) => this.device.end(sharing, "device", "child"));
  }

  async sync({ weather, meanwhile }) {
    const waiting = meanwhile ? [meanwhile] : [];
    this.server.weather = weather === "reply lost" ? "clear" : weather;
    this.server.meanwhile = async (request) => {
      this.inspect(request);
      if (request.reports.length + request.counts.length + request.withdraw.length === 0) return;
      this.server.weather = weather;
      for (const step of waiting.splice(0)) await this.take(step);
    };
    await this.device.sync("device");
  }

  async restart() {
    this.device = await wake();
  }

  midnight() {
    passTime(24 * 60 * 60_000);
  }

  change(change) {
    return this.device.changeSharing(change);
  }

  async stop(isStopped) {
    const { items } = await this.device.currentSharing();
    for (const [id, how] of this.mayGo) {
      if (!isStopped(how)) continue;
      this.mayGo.delete(id);
      const isDelivered = (item) => item.report?.message.text === id && item.status === "delivered";
      if (items.some(isDelivered)) this.staying.add(id);
    }
  }

  /** A throw here would pass for a network fault, so faults are collected. */
  inspect({ reports, alerts, counts }) {
    this.violations.push(...reports.filter(({ text, shared }) => this.mayGo.get(text) !== shared));
    if (["chosen", "unpaired"].includes(this.level)) this.violations.push(...alerts, ...counts);
  }
}

test("whatever the network does, the server ends with just what the child agreed to, once", async () => {
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 40, size: "max" }),
    async (steps) => {
      globalThis.indexedDB = new IDBFactory();
      const world = new World();
      await world.start();
      for (const step of steps) await world.take(step);
      await world.restart();
      await world.sync({ weather: "clear" });

      const { server, mayGo, staying, violations, device } = world;
      expect(violations).toEqual([]);
      const texts = [...server.reports.values()].map((report) => report.text);
      expect(texts.sort()).toEqual([...mayGo.keys(), ...staying].sort());

      // The child's own list tells the truth about the server.
      const { items } = await device.currentSharing();
      const delivered = (kind) =>
        items.filter((item) => item.kind === kind && item.status === "delivered");
      const ids = (kind) => new Set(delivered(kind).map((item) => item.id));
      expect(new Set(server.reports.keys())).toEqual(ids("report"));
      expect(new Set(server.alerts.keys())).toEqual(ids("alert"));
      const counts = new Map();
      for (const { day } of delivered("tally")) counts.set(day, (counts.get(day) ?? 0) + 1);
      expect(server.counts).toEqual(counts);
      expect(device.hasMoreToSay(await device.currentSharing(), "device")).toBe(false);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 60 });
}, 120_000);
