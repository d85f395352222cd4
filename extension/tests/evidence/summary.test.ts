import { expect, test } from "vitest";
import CASES from "../../../tests/server/fixtures/summaries.json";
import { clockIn } from "../../src/evidence/clock";
import { reportHtml } from "../../src/evidence/report";
import { reportView } from "../../src/evidence/view";
import { entry } from "../samples";

const NO_PREFACE = { preparedBy: "", introduction: "" };

test.each(CASES)("as in the dashboard's report: $name", ({ posts, summary }) => {
  const entries = posts.toReversed().map((post) =>
    entry({
      handle: post.sender,
      displayName: null,
      site: post.site,
      text: post.text,
      category: post.category,
      urgent: post.category === "threat",
      aimed: post.aimed ?? true,
      seenAt: Date.parse(post.seen_only ? `${post.at}Z` : "2026-04-01T00:00Z"),
      postedAt: post.seen_only ? "2h" : `${post.at}Z`,
    }),
  );
  const { patterns } = reportView(entries, NO_PREFACE, clockIn("UTC"));
  const withoutZones = JSON.parse(JSON.stringify(patterns).replace(/ GMT(\+0)?/g, ""));
  if (summary) expect(withoutZones).toMatchObject(summary);
  else expect(patterns).toBeNull();
});

test("the page gives the patterns as text, or says that there is too little data", () => {
  const aimed = entry({ aimed: true, handle: "<b>", text: "loser" });
  expect(reportHtml([aimed, aimed, aimed], NO_PREFACE)).toContain(
    "<bdi>&lt;b&gt;</bdi> on <bdi>X</bdi>: 3 messages. Words: <bdi>“loser” (3)</bdi>.",
  );
  expect(reportHtml([aimed, entry(), entry()], NO_PREFACE)).toContain("too little data");
});
