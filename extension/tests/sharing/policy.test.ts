import { expect, test } from "vitest";
import { planFor } from "../../src/sharing/policy";
import { reportOf } from "../../src/sharing/report";
import { entry } from "../samples";

const THREAT = { category: "threat", urgent: true };

test.each([
  ["chosen", THREAT, false, ""],
  ["alerts", {}, false, "tally"],
  ["alerts", { category: "sexual" }, true, "tally"],
  ["alerts", THREAT, false, "tally alert"],
  ["alerts", { ...THREAT, aimed: false }, false, ""],
  ["flagged", {}, false, "report tally"],
  ["flagged", THREAT, false, "report tally"],
  ["flagged", { aimed: false }, false, ""],
  ["flagged", { category: null }, false, ""],
  ["flagged", { category: "identity" }, false, "held"],
  ["flagged", { category: "sexual" }, false, "held"],
  ["flagged", { category: "blackmail", urgent: true }, true, "held alert"],
])("at %s, %j (sensitive score: %s) gives %j", (level, facts, isSensitive, expected) => {
  const plans = planFor(entry({ aimed: true, ...facts }), level, isSensitive);
  expect(plans.map(({ kind, status }) => (status === "held" ? status : kind)).join(" ")).toBe(
    expected,
  );
});

test.each([
  ["pay me or i will tell your parents you are GAY", "held"],
  ["send more nudes or i leak the ones i have", "held"],
  ["everyone knows you like\ngirls, you loser", "held"],
  ["does your dad know about your boyfriend", "held"],
  ["wait until they hear you're ｔｒａ\u200dｎｓ", "held"],
  ["transfer the money or i scrape your bike, Essex boy", "queued"],
])("whatever the model's scores, %j is %s", (text, status) => {
  const blackmail = entry({ text, aimed: true, category: "blackmail", urgent: true });
  expect(planFor(blackmail, "flagged", false)[0]).toMatchObject({ kind: "report", status });
});

test("a page's absurd details are cut down or left out, so that the report is still taken", () => {
  const absurd = entry({ handle: "🐷".repeat(300), postedAt: "0001-01-01T00:00:00Z" });
  expect(reportOf(absurd, "by_child")).toMatchObject({ sender: "🐷".repeat(200), posted_at: null });
});
