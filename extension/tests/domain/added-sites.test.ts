import { expect, test } from "vitest";
import schema from "../../public/managed-schema.json";
import { readSchoolSetup } from "../../src/domain/school-setup";
import { fromFormat1 } from "../../src/domain/settings-1";
import { PACKAGED_MATCHES, PACKAGED_RULES } from "../../src/domain/sites/packaged";
import { asSite, hostIn, siteFor } from "../../src/domain/sites/site";

const KNOWN = PACKAGED_RULES.map(asSite);

test.each([
  [" HTTPS://Forum.Example.org:8443/a?b ", ["forum.example.org", "www.forum.example.org"]],
  ["www.example.org.", ["example.org", "www.example.org"]],
  ["bücher.example", ["xn--bcher-kva.example", "www.xn--bcher-kva.example"]],
  ["192.168.1.4:8080", ["192.168.1.4"]],
  ["intranet", ["intranet"]],
  ["snapchat.com", ["www.snapchat.com", "web.snapchat.com"]],
])("adding %j asks for %j", (typed, hosts) => {
  expect(siteFor(KNOWN, hostIn(typed)).hosts).toEqual(hosts);
});

test.each(["", "*", "*.example.org", "two words", "file:///a", "ftp://example.org", "a..b"])(
  "%j is no site",
  (typed) => expect(hostIn(typed)).toBeNull(),
);

test("an offered site is not among the permissions that are granted at install", () => {
  const hosts = KNOWN.filter(({ kind }) => kind === "offered").flatMap((site) => site.hosts);
  expect(hosts).toContain("mail.google.com");
  expect(hosts.filter((host) => PACKAGED_MATCHES.includes(`https://${host}/*`))).toEqual([]);
});

test("what format 1 chose for a host still holds for its site", () => {
  const on = (...sites) => sites.map((site) => ({ name: "owl", site }));
  const moved = fromFormat1({
    strictness: "strict",
    sitesOff: ["twitch", "www.forum.example", "mail.google.com"],
    mutedPeople: on("web.telegram.org", "x", null),
    trustedPeople: on("www.forum.example"),
  });
  expect(moved).toEqual({
    strictness: "strict",
    isStrictnessChosen: true,
    sitesOff: ["twitch", "forum.example", "gmail"],
    mutedPeople: on("telegram", "x", null),
    trustedPeople: on("forum.example"),
  });
  expect(fromFormat1(moved)).toEqual(moved);
});

test("a school can set what Chromium's schema lists, and nothing else", () => {
  const policy = {
    defaultStrictness: "strict",
    extraSites: ["forum.school.example"],
    updateLink: "https://updates.school.example/follow#abc",
  };
  expect(Object.keys(schema.properties)).toEqual(Object.keys(policy));
  expect(readSchoolSetup({ ...policy, level: "flagged" })).toEqual({
    ...policy,
    problems: ["level is not something that a school can set."],
  });
});

test.each([
  { defaultStrictness: "off" },
  { extraSites: ["*"] },
  { extraSites: [7] },
  { updateLink: "https://updates.school.example" },
  { updateLink: "https://updates.school.example/pair#abc" },
])("a school's %j is ignored, with the reason", (policy) => {
  const [key] = Object.keys(policy);
  expect(readSchoolSetup(policy)).toEqual({ problems: [expect.stringContaining(`${key} must`)] });
});
