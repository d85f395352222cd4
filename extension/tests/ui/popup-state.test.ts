import { expect, test } from "vitest";
import { completeSettings } from "../../src/domain/settings";
import { stateOf } from "../../src/ui/popup/popup-state";

const X = {
  host: "x.com",
  site: { id: "x", name: "X", hasRule: true },
  status: { reading: "rules", covered: 2 },
  hasAccess: true,
};
const FORUM = {
  host: "forum.test",
  site: { id: "forum.test", name: "forum.test", hasRule: false },
};

test.each([
  ["On for X", {}, null, {}],
  ["Feedveil is off", { enabled: false }, null, {}],
  ["Paused", { pausedUntil: Date.now() + 60_000 }, null, {}],
  ["Off on X", { sitesOff: ["x"] }, null, {}],
  ["You are not protected", {}, "The model is damaged.", {}],
  ["You are not protected", {}, null, { status: null }],
  ["You are not protected", {}, null, { hasAccess: false }],
  ["You are not protected", {}, null, { status: { reading: "unrecognised", covered: 0 } }],
  ["Not on for this site", {}, null, FORUM],
  ["On for forum.test", { addedSites: ["forum.test"] }, null, FORUM],
])("the popup says %j (%#)", (title, settings, failure, tab) => {
  expect(stateOf(completeSettings(settings), { failure }, { ...X, ...tab }).title).toBe(title);
});
