import { expect, test } from "vitest";
import { OLDEST_BROWSERS } from "../src/platform/oldest-browsers";
import { missingIn, usedFeatures } from "./browser-apis";

/** Features that are checked for in some other way than `?.`, each with the file that does so. */
const GUARDED = {
  "webextensions.api.dom": "src/page/dom.ts",
  "webextensions.api.dom.openOrClosedShadowRoot": "src/page/dom.ts",
};

const uses = usedFeatures();

test("the oldest browsers that we allow have every API that we use", () => {
  const needed = uses.filter((use) => !use.isOptional && GUARDED[use.feature] !== use.place);
  expect([...new Set(missingIn(OLDEST_BROWSERS, needed))]).toEqual([]);
});

test.each([
  [{ chrome: 132 }, "api.SubtleCrypto.verify.ed25519 needs chrome 137"],
  [{ chrome: 100 }, "api.URL.parse_static needs chrome 126"],
  [{ chrome: 100 }, "javascript.builtins.Array.toSorted needs chrome 110"],
  [{ firefox: 100 }, "webextensions.api.storage.session"],
  [{ firefox_android: 142 }, "webextensions.api.commands is not in firefox_android"],
])("for %j it would find %s", (browsers, fault) => {
  expect(missingIn(browsers, uses).join("\n")).toContain(fault);
});
