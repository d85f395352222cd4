import { beforeEach, expect, test, vi } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";
import { giveEachTestAFreshProfile } from "../fresh-profile";
import { passTime, seen, wake } from "./device";
import { AGREEMENT, FakeServer } from "./fake-server";

vi.mock("../../src/background/family/following", () => ({ leavePairedSource: vi.fn() }));

giveEachTestAFreshProfile();

vi.setConfig({ testTimeout: 30_000 });

let device: Awaited<ReturnType<typeof wake>>;
let server: FakeServer;

beforeEach(async () => {
  server = new FakeServer();
  device = await wake();
  await device.changeSharing((sharing) => device.begin(sharing, AGREEMENT));
  passTime();
});

const pairing = async () => (await device.currentSharing()).pairings[0];
const statuses = async () => (await device.currentSharing()).items.map((item) => item.status);

function see(...facts) {
  const entries = facts.map((fact, index) => seen({ id: `${index}`, ...fact }));
  return device.changeSharing((sharing) =>
    device.shareAutomatically(sharing, entries, () => false),
  );
}

test("the wait doubles up to a quarter of an hour, and ends with the first answer", async () => {
  const { deliverNow, deliverWhenDue, SYNC_ALARM } = await import(
    "../../src/background/family/courier"
  );
  const secondsToAlarm = async () =>
    ((await fakeBrowser.alarms.get(SYNC_ALARM)).scheduledTime - Date.now()) / 1000;
  server.weather = "request lost";
  const waits = [];
  for (let tries = 0; tries < 7; tries++) {
    await deliverNow();
    waits.push(await secondsToAlarm());
  }
  expect(waits).toEqual([30, 60, 120, 240, 480, 900, 900]);

  server.weather = "clear";
  await deliverWhenDue();
  expect(server.requests).toEqual([]);
  passTime(900_000);
  await deliverWhenDue();
  expect((await pairing()).trouble).toBeNull();
});

test("while something urgent waits, the next try is never more than half a minute away", async () => {
  const { deliverNow, SYNC_ALARM } = await import("../../src/background/family/courier");
  await see(...Array.from({ length: 300 }, () => ({})), { category: "blackmail" });
  server.weather = "request lost";
  for (let tries = 0; tries < 6; tries++) await deliverNow();
  expect((await fakeBrowser.alarms.get(SYNC_ALARM)).scheduledTime - Date.now()).toBe(30_000);
  server.weather = "clear";
  await deliverNow();
  expect(server.requests[1].alerts).toHaveLength(1);
});

test("a long queue goes in requests that the server can take", async () => {
  const huge = Array.from({ length: 5 }, () => ({ text: "\u0001".repeat(100_000) }));
  await see(...huge, ...Array.from({ length: 600 }, () => ({})));
  await device.sync("device");
  expect(server.reports.size).toBe(605);
  expect([...server.counts.values()]).toEqual([605]);
  expect(Math.max(...server.requests.map(({ reports }) => reports.length))).toBeLessThan(501);
});

test("a preview that went by itself is sent again in full, unless the rest must wait", async () => {
  const amend = (facts) =>
    device.changeSharing((sharing) =>
      device.amend(sharing, [seen({ id: "0", ...facts })], () => false),
    );
  const texts = async () => {
    const { pack } = await import("../../src/sharing/parcel");
    const { reports } = pack(await device.currentSharing(), "device").cargo;
    return reports.map(({ message }) => message.text);
  };
  await see({ text: "you…" });
  await device.sync("device");
  await device.changeSharing(({ pairings: [one], items }) => ({
    pairings: [{ ...one, revision: "1" }],
    items,
  }));
  await amend({ text: "you are gay", answers: { sensitive: true } });
  await amend({ text: "you…", author: { stated: true } });
  expect(await texts()).toEqual([]);
  await amend({ text: "you loser" });
  expect(await texts()).toEqual(["you loser"]);
  await device.changeSharing((sharing) => device.chooseLevel(sharing, "device", "alerts"));
  expect([await texts(), await statuses()]).toEqual([[], ["delivered", "delivered"]]);
});

test("a queued post that turns out to be sensitive waits after all", async () => {
  await see({});
  const entry = seen({ id: "0", answers: { sensitive: true } });
  await device.changeSharing((sharing) => device.amend(sharing, [entry], () => false));
  expect((await statuses())[0]).toBe("held");
});

test("a rejected report is shown as such, and blocks nothing", async () => {
  await see({ text: "invalid" }, {});
  await device.sync("device");
  expect(await statuses()).toEqual(["rejected", "delivered", "delivered", "delivered"]);
});

test("a profile put back from a copy catches up with the server's numbering", async () => {
  server.sequence = Date.now() + 10 ** 9;
  await see({});
  await device.sync("device");
  expect(server.reports.size).toBe(1);
});

test("an urgent post that a lower level stops still raises its alert", async () => {
  await see({ category: "threat" });
  await device.changeSharing((sharing) => device.chooseLevel(sharing, "device", "alerts"));
  await device.sync("device");
  expect([server.reports.size, server.alerts.size]).toEqual([0, 1]);
});

test("a new adult is news, and is named on the sign", async () => {
  server.adults = ["Mum", "Uncle Joe"];
  await device.sync("device");
  expect((await pairing()).news).toContain("is now Mum and Uncle Joe");
  expect((await fakeBrowser.storage.local.get()).pairedSign).toContain("Mum and Uncle Joe");
});

test("an address is not kept unless the same server answers there", async () => {
  server.weather = "forged";
  await expect(device.tryAddress("device", "http://other.invalid")).rejects.toThrow(
    "does not know",
  );
  expect(await pairing()).toMatchObject({ address: AGREEMENT.address, endedBy: null });
});

test.each([
  ["is queued", {}, ["queued", "queued"]],
  ["waits if it is sensitive", { sensitive: true }, ["held"]],
])("a post logged just before the worker stopped %s", async (_, answers, expected) => {
  const { record } = await import("../../src/record/adding");
  const { catchUp } = await import("../../src/background/family/record-listener");
  await device.changeSharing((sharing) => device.noteFailure(sharing, "device", "Away."));
  await record([seen({ answers })]);
  await catchUp();
  await catchUp();
  expect(await statuses()).toEqual(expected);
});

test("deleting a post stops it from going on its own, but not if the child sent it", async () => {
  const { noteLogEvent } = await import("../../src/background/family/record-listener");
  await see({});
  await device.changeSharing((sharing) => device.shareByHand(sharing, seen({ id: "mine" }), ""));
  await noteLogEvent({ event: "deleted", id: "0" });
  await noteLogEvent({ event: "deleted", id: "mine" });
  expect(await statuses()).toEqual(["queued"]);
  await device.changeSharing((sharing) => device.noteFailure(sharing, "device", "Away."));
  await noteLogEvent({ event: "added", entry: seen({ id: "0" }) });
  expect(await statuses()).toEqual(["queued", "queued", "queued"]);
});

test("a post that reads as urgent only beside the next one still raises its alert", async () => {
  const { noteLogEvent } = await import("../../src/background/family/record-listener");
  await see({});
  const entry = seen({ id: "0" });
  entry.assessment.urgent = true;
  for (const becameUrgent of [true, false]) {
    await noteLogEvent({ event: "changed", entry, becameUrgent });
  }
  await (await import("../../src/background/family/courier")).deliverNow();
  const { items } = await device.currentSharing();
  expect(items.filter(({ kind }) => kind === "alert")).toHaveLength(1);
});

test("when the disk is full, nothing leaves that is not on record as having left", async () => {
  await see({});
  const put = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("Full", "QuotaExceededError");
  });
  await expect(device.sync("device")).rejects.toThrow("Full");
  expect(server.requests).toEqual([]);
  put.mockRestore();
  await device.sync("device");
  expect(server.reports.size).toBe(1);
});
