/**
 * Each format-N.json is the family database as a release wrote it, with a key made for the purpose.
 * Every later release must open it whole. Add files; never change one.
 */

import { readdirSync, readFileSync } from "node:fs";
import { openDB } from "idb";
import { beforeEach, describe, expect, test } from "vitest";
import { giveEachTestAFreshProfile } from "../../fresh-profile";
import { wake } from "../device";
import { AGREEMENT, FakeServer } from "../fake-server";

const FILES = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".json"));

async function restore(file: string) {
  const { sealKey, version, stores } = JSON.parse(
    readFileSync(`${import.meta.dirname}/${file}`, "utf8"),
    (_, value) => (value?.$bytes ? new Uint8Array(Buffer.from(value.$bytes, "base64")) : value),
  );
  const seal = await crypto.subtle.importKey("jwk", sealKey, "AES-GCM", false, sealKey.key_ops);
  const vault = await (await import("../../../src/record/database")).database();
  await vault.put("keys", { seal }, "keys");
  const db = await openDB("feedveil-family", version, {
    upgrade(db) {
      for (const [name, rows] of Object.entries(stores)) {
        const store = db.createObjectStore(name);
        for (const [key, row] of Object.entries(rows)) store.put(row, key);
      }
    },
  });
  db.close();
}

giveEachTestAFreshProfile();

describe.each(FILES)("%s", (file) => {
  beforeEach(() => restore(file));

  test("its pairing and its list open, and its queue is delivered", async () => {
    const server = new FakeServer();
    const device = await wake();
    await device.sync("device");

    const { pairings, items } = await device.currentSharing();
    expect(pairings).toMatchObject([{ ...AGREEMENT, training: true, endedBy: null }]);
    expect(pairings[0].news).toContain("the name of the chat");
    const reports = items.filter(({ kind }) => kind === "report");
    expect(reports.map(({ report, status }) => [report.message.text, status])).toEqual([
      ["delivered", "delivered"],
      ["regretted", "withdrawn"],
      ["invalid", "rejected"],
      ["held", "held"],
      ["queued 🐷", "delivered"],
      ["picked", "delivered"],
    ]);
    expect([...server.reports.values()]).toMatchObject([
      { text: "queued 🐷", shared: "automatically", link: "https://x.com/sender/status/1" },
      { text: "picked", shared: "by_child", note: "can we talk?" },
    ]);
    expect(server.alerts.size).toBe(1);
    expect(server.counts).toEqual(new Map([["2027-01-02", 4]]));
  });

  test("its pinned key and its update are kept", async () => {
    const updates = await import("../../../src/sharing/updates/installed");
    const source = await updates.currentSource();
    expect(source).toMatchObject({ address: AGREEMENT.address, key: AGREEMENT.updateKey });
    expect(await updates.highestVersion(source)).toBe(1798871812);
    expect(await updates.installedRules()).toContainEqual(expect.objectContaining({ id: "forum" }));
    expect(new TextDecoder().decode((await updates.installedBundle())["model.onnx"])).toBe("model");
  });
});
