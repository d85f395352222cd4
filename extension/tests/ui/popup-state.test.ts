import { expect, test } from "vitest";
import { completeSettings } from "../../src/domain/settings";
import { siteFor } from "../../src/domain/sites/site";
import { stateOf, unprotectedFrames } from "../../src/ui/popup/popup-state";

const KNOWN = [{ id: "x", name: "X", hosts: ["x.com"], kind: "built-in" }];
const TOP = { isTop: true, state: "on", reading: "rules", covered: 2 };
const place = (host, isAllowed = true) => ({ site: siteFor(KNOWN, host), isAllowed });
const X = { ...place("x.com"), frames: [TOP], embedded: [] };
const FORUM = place("www.forum.test");

test.each([
  ["On for X", {}, null, {}],
  ["Feedveil is off", { enabled: false }, null, {}],
  ["Paused", { pausedUntil: Date.now() + 3_600_000 }, null, {}],
  ["Off on X", { sitesOff: ["x"] }, null, {}],
  ["You are not protected", {}, "The model is damaged.", {}],
  ["You are not protected", {}, null, { frames: [] }],
  ["You are not protected", {}, null, { frames: [{ ...TOP, isTop: false }] }],
  ["You are not protected", {}, null, { frames: [TOP, { state: "failing", covered: 0 }] }],
  ["You are not protected", {}, null, { isAllowed: false }],
  ["Partly on for X", {}, null, { frames: [{ ...TOP, reading: "unrecognised" }] }],
  ["Not on for this site", {}, null, FORUM],
  ["On for www.forum.test", { addedSites: ["forum.test"] }, null, FORUM],
])("the popup says %j (%#)", (title, settings, failure, tab) => {
  expect(stateOf(completeSettings(settings), { failure }, { ...X, ...tab }).title).toBe(title);
});

test("it offers each frame's site once, unless that is protected", () => {
  const hosts = ["x.com", "added.test", "new.test", "www.new.test", "off.test"];
  const embedded = [...hosts.map((host) => place(host)), place("withheld.test", false)];
  const addedSites = ["added.test", "off.test", "withheld.test"];
  const settings = completeSettings({ addedSites, sitesOff: ["off.test"] });
  const offered = unprotectedFrames({ ...X, embedded }, settings);
  expect(offered.map(({ id }) => id)).toEqual(["new.test", "off.test", "withheld.test"]);
});
