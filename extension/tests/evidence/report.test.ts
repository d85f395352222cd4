import fc from "fast-check";
import { expect, test } from "vitest";
import { clockIn } from "../../src/evidence/clock";
import { reportCsv } from "../../src/evidence/csv";
import { reportHtml } from "../../src/evidence/report";
import { reportView } from "../../src/evidence/view";
import { entry } from "../samples";

const NO_PREFACE = { preparedBy: "", introduction: "" };
const SYDNEY = clockIn("Australia/Sydney");

test("the summary shows repetition, by the days of the reader's time zone", () => {
  const entries = [
    entry({ postedAt: "2026-12-30T13:30:00Z" }),
    entry({ handle: null, displayName: null, postedAt: "2h", urgent: true }),
    entry({ postedAt: "2026-12-30T12:30:00Z", confirmed: true }),
  ];
  expect(reportView(entries, NO_PREFACE, SYDNEY)).toMatchObject({
    post_count: 3,
    day_count: 3,
    urgent_count: 1,
    confirmed_count: 1,
    senders: [
      {
        author: "sender",
        post_count: 2,
        day_count: 2,
        first_day: "30 Dec 2026",
        last_day: "31 Dec 2026",
      },
      { author: null, post_count: 1 },
    ],
    posts: [
      { posted_at: "30 Dec 2026, 23:30 GMT+11" },
      { posted_at: "31 Dec 2026, 00:30 GMT+11" },
      { posted_at: expect.stringContaining("“2h”"), seen_at: "1 Jan 2027, 23:00 GMT+11" },
    ],
  });
});

test("what a bully writes stays text in the page", () => {
  const evil = '"><script>alert(1)</script>{{note}}🐷';
  const facts = { text: evil, handle: evil, displayName: `${evil}!`, postedAt: evil, note: evil };
  const entries = [entry({ ...facts, link: `https://x.com/${evil}` })];
  const html = reportHtml(entries, { preparedBy: evil, introduction: evil });
  expect(html).not.toContain("<script");
  expect(html).toContain("&lt;script&gt;alert(1)&lt;&#x2F;script&gt;{{note}}🐷");
});

test("a post with no author is not given its neighbour's", () => {
  const html = reportHtml([entry({ handle: null, displayName: null })], NO_PREFACE);
  expect(html).toContain("Unknown sender");
});

test("the CSV quotes its cells, keeps emoji, and marks itself as UTF-8", () => {
  const csv = reportCsv([entry({ text: 'say "hi",\n🐷' })]);
  expect(csv).toMatch(/^\uFEFF"seen_at",/);
  expect(csv).toContain('"say ""hi"",\n🐷"');
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "＝1"])(
  "%j stays text in a spreadsheet",
  (text) => {
    expect(reportCsv([entry({ text })])).toContain(`"'${text}"`);
  },
);

test("no cell is a formula, even where the separator is taken to be a semicolon or a tab", () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@;\t\r\n" a') });
  const holds = fc.property(text, (text) => {
    expect(reportCsv([entry({ text })])).not.toMatch(/(,"|[;\t\r\n])[" ]*[=+\-@]/);
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});
