import { expect, test } from "vitest";
import { entryFrom } from "../../src/domain/former-entries";
import { flatten, unflatten } from "../../src/sharing/flat-report";
import { upgrade } from "../../src/sharing/format-1";
import { planFor } from "../../src/sharing/policy";
import { reportOf } from "../../src/sharing/shared-report";
import { at } from "../messages";
import { seen } from "./device";

const THREAT = { category: "threat" };
const daysAgo = (days) => at(new Date(Date.now() - days * 24 * 60 * 60_000).toISOString());
const summary = (plans) =>
  plans.map(({ kind, status }) => (status === "held" ? status : kind)).join(" ");

test.each([
  ["chosen", THREAT, ""],
  ["alerts", {}, "tally"],
  ["alerts", { category: "sexual" }, "tally"],
  ["alerts", THREAT, "tally alert"],
  ["alerts", { ...THREAT, aimed: false }, ""],
  ["alerts", { ...THREAT, origin: "import" }, ""],
  ["flagged", {}, "report tally"],
  ["flagged", THREAT, "report tally"],
  ["flagged", { aimed: false }, ""],
  ["flagged", { category: null }, ""],
  ["flagged", { origin: "import" }, ""],
  ["flagged", { origin: "picture" }, ""],
  ["flagged", { time: daysAgo(3) }, "report tally"],
  ["flagged", { ...THREAT, time: daysAgo(365) }, ""],
  ["flagged", { answers: { sensitive: true } }, "held"],
  ["flagged", { answers: { unchecked: "length" } }, "held"],
  ["flagged", { ...THREAT, answers: { sensitive: true } }, "held alert"],
  // Whatever the model says of them.
  ["flagged", { category: "identity" }, "held"],
  ["flagged", { category: "sexual" }, "held"],
  ["flagged", { category: "blackmail" }, "held alert"],
])("at %s, %j gives %j", (level, facts, expected) => {
  expect(summary(planFor(seen(facts), level, false))).toBe(expected);
});

test("a post that the child says is sexual waits", () => {
  expect(summary(planFor({ ...seen(), statedCategory: "sexual" }, "flagged", false))).toBe("held");
});

test("an entry from the first release's record waits, as it has no such answer", () => {
  const former = { text: "x", site: "X", aimed: true, category: "insult", score: 0.9, note: "" };
  const entry = entryFrom({ ...former, seenAt: Date.now(), link: null });
  expect(summary(planFor(entry, "flagged", false))).toBe("held");
});

test("a report holds the whole message and assessment, and nothing else of the entry", () => {
  const entry = { ...seen({ conversation: { id: "7", title: "Year 9" } }), note: "my diary" };
  const { message, assessment, ...rest } = reportOf(entry, "by_child");
  expect([message, assessment]).toEqual([entry.message, entry.assessment]);
  expect(Object.keys(rest)).toEqual(["shared", "seen_at", "kind"]);
});

test("a page's absurd details are cut down or left out, so that the report is still taken", () => {
  const absurd = seen({
    author: { handle: "🐷".repeat(300) },
    conversation: { address: "javascript:0" },
    time: at("0001-01-01T00:00:00Z"),
  });
  expect(reportOf(absurd, "by_child").message).toMatchObject({
    author: { handle: "🐷".repeat(200) },
    conversation: { address: null },
    time: null,
  });
});

test("blackmail that the first release had queued waits, and its alert goes", () => {
  const report = flatten(reportOf(seen({ category: "blackmail" }), "automatically"));
  const { items } = upgrade({
    pairings: [],
    items: [{ kind: "report", status: "queued", report }],
  });
  expect(summary(items)).toBe("held alert");
  expect(flatten(unflatten(report))).toEqual(report);
});
