import { describe, expect, test } from "vitest";
import { PACKAGED_RULES, parseRules, rulesFor } from "../../src/domain/sites";

const FILES = Object.fromEntries(PACKAGED_RULES.map(({ id, ...file }) => [id, file]));
const POST = { kind: "comment", text: [".text"] };
const SITE = { name: "Site", hosts: ["site.example"], posts: [POST] };

describe("the packaged rules", () => {
  test("fit the schema", () => {
    expect(parseRules(FILES)).toEqual(PACKAGED_RULES);
  });

  test("name each host once", () => {
    const hosts = PACKAGED_RULES.flatMap((rule) => rule.hosts);
    expect(hosts).toEqual([...new Set(hosts)]);
  });

  test("are chosen by exact host, or else are those for any host", () => {
    const ids = (host: string) => rulesFor(PACKAGED_RULES, host).map((rule) => rule.id);
    expect(ids("twitter.com")).toEqual(["x"]);
    expect(ids("x.com.example")).toEqual(["mastodon"]);
  });
});

test.each([
  ["a misspelt key", { ...SITE, posts: [{ ...POST, handel: [] }] }, "handel"],
  ["a host with a scheme", { ...SITE, hosts: ["https://site.example"] }, "Not a bare host name"],
  [
    "a cookie read into a post",
    { ...SITE, posts: [{ ...POST, handle: [{ cookie: "token", pattern: ".*" }] }] },
    "site.posts.0.handle",
  ],
  ["a broken pattern", { ...SITE, me: [{ path: "(" }] }, "Not a regular expression"],
  [
    "a selector that ends its style rule",
    { ...SITE, posts: [{ ...POST, text: ["p) {} * { background: url(x) "] }] },
    "Not a CSS selector",
  ],
])("a rule with %s is refused, with the cause", (_, site, cause) => {
  expect(() => parseRules({ site })).toThrow(cause);
});
