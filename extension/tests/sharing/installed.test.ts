import { afterEach, expect, test, vi } from "vitest";
import { giveEachTestAFreshProfile } from "../fresh-profile";
import { passTime, seen, wake } from "./device";
import { AGREEMENT } from "./fake-server";

vi.mock("../../src/background/family/courier");

giveEachTestAFreshProfile();
afterEach(() => vi.unstubAllGlobals());

const site = (name, text = ".old", hosts = [`${name}.example`]) => ({
  name,
  hosts,
  posts: [{ kind: "post", text: [text] }],
});

/** Starts a release of the extension that comes with this model and these rules. */
async function release(model, sites) {
  vi.resetModules();
  vi.stubGlobal("fetch", async () => new Response(model));
  const { parseRules } = await import("../../src/domain/sites/schema");
  vi.doMock("../../src/domain/sites", () => ({ parseRules, PACKAGED_RULES: parseRules(sites) }));
  return import("../../src/sharing/updates/installed");
}

const install = (store, sites) =>
  store.install({ key: AGREEMENT.updateKey }, { version: 7, sites }, { model: "downloaded" });

test("an update gives way to just those parts that a new release has changed", async () => {
  const packaged = { a: site("a"), b: site("b") };
  await install(await release("1", packaged), { a: site("a", ".fix"), b: site("b", ".fix") });
  const selectors = async (store) =>
    Object.fromEntries(
      (await store.installedRules()).map(({ id, posts }) => [id, posts[0].text[0]]),
    );

  let store = await release("1", { ...packaged, a: site("a", ".newest") });
  expect(await selectors(store)).toEqual({ a: ".newest", b: ".fix" });
  expect(await store.installedBundle()).toEqual({ model: "downloaded" });

  store = await release("2", packaged);
  expect(await selectors(store)).toEqual({ a: ".fix", b: ".fix" });
  expect([await store.installedBundle(), await store.installedModel()]).toEqual([null, null]);
  // So that the same offer is not downloaded again.
  expect((await store.installedUpdate()).version).toBe(7);
});

test.each([
  ["changes its rule", { a: site("a", "body") }, "a"],
  ["adds a rule for its host", { a: site("a"), c: site("c", "body", ["a.example"]) }, "a"],
  ["adds a rule for any host", { c: { ...site("c"), anyHost: true } }, "forum.example"],
])("a site's posts wait for approval once an update %s", async (_, sites, name) => {
  await install(await release("1", { a: site("a"), b: site("b") }), { b: site("b"), ...sites });
  const device = await wake();
  await device.changeSharing((sharing) => device.begin(sharing, AGREEMENT));
  passTime();
  const { record } = await import("../../src/record/adding");
  await record([name, "b"].map((site) => seen({ site })));
  await (await import("../../src/background/family/record-listener")).catchUp();

  const reports = (await device.currentSharing()).items.filter(({ kind }) => kind === "report");
  const statuses = Object.fromEntries(
    reports.map(({ report, status }) => [report.message.site, status]),
  );
  expect(statuses).toEqual({ [name]: "held", b: "queued" });
});
