import fc from "fast-check";
import { expect, test } from "vitest";
import { decider } from "../../src/domain/decide";
import { completeSettings } from "../../src/domain/settings";
import { MANIFEST, post, scored } from "../samples";

const SENDER = [{ name: "@Sender", site: "x" }];
const THREAT = scored(0.9, { insult: 0.9, threat: 0.7 });

function decide(settings, result, facts = {}, circumstances = {}) {
  return decider({
    settings: completeSettings(settings),
    manifest: MANIFEST,
    site: "x",
    now: 1000,
    choiceAbout: () => undefined,
    wouldChoose: () => false,
    ...circumstances,
  })(post(facts), result);
}

test.each([
  ["relaxed", 0.79, 0.8],
  ["balanced", 0.59, 0.6],
  ["strict", 0.39, 0.4],
])("%s covers from its threshold up", (strictness, below, at) => {
  expect(decide({ strictness }, scored(below))).toBeNull();
  expect(decide({ strictness }, scored(at))).toMatchObject({
    reason: "bullying",
    category: "insult",
  });
});

test("a category that is off is left alone, unless the post is also of another", () => {
  const settings = { categoriesOff: ["insult"] };
  expect(decide(settings, scored(0.9, { insult: 0.9, identity: 0.2 }))).toBeNull();
  expect(decide(settings, scored(0.9, { insult: 0.9, identity: 0.7 })).category).toBe("identity");
});

test("a sexual post offers help without being urgent", () => {
  expect(decide({}, scored(0.9, { sexual: 0.9 }))).toMatchObject({
    urgent: false,
    offersHelp: true,
  });
});

test("no setting and nothing learnt makes a threat quieter", () => {
  const people = fc.constantFrom([], SENDER);
  const anySettings = fc.record({
    categoriesOff: fc.subarray(MANIFEST.categories),
    trustedPeople: people,
    mutedPeople: people,
    mutedWords: fc.constantFrom([], ["words"]),
    hideAllUntil: fc.constantFrom(0, 2000),
  });
  const holds = fc.property(anySettings, (settings) => {
    const cover = decide(settings, THREAT, {}, { wouldChoose: () => true });
    expect(cover).toMatchObject({ category: "threat", urgent: true, offersHelp: true });
  });
  fc.assert(holds, { seed: 1 });
});

test("a trusted friend is known by handle, on their site, and not by a copied display name", () => {
  const settings = { trustedPeople: SENDER };
  expect(decide(settings, scored(0.9))).toBeNull();
  expect(decide(settings, scored(0.9), { handle: "other", displayName: "sender" })).not.toBeNull();
  expect(decide(settings, scored(0.9), {}, { site: "reddit" })).not.toBeNull();
});

test("the user's own reasons cover a harmless post", () => {
  const reason = (...given) => decide(...given)?.reason;
  expect(reason({ mutedPeople: [{ name: "sender", site: null }] }, scored(0))).toBe("muted-person");
  expect(reason({ mutedWords: ["WORDS"] }, scored(0))).toBe("muted-word");
  expect(reason({ hideAllUntil: 1001 }, scored(0))).toBe("hide-all");
  expect(reason({ hideAllUntil: 1000 }, scored(0))).toBeUndefined();
  expect(reason({}, scored(0), {}, { choiceAbout: () => "cover" })).toBe("your-choice");
  expect(reason({}, scored(0), {}, { wouldChoose: () => true })).toBe("like-your-choice");
});

test("a post called fine is shown, and one too long to check is not", () => {
  expect(decide({}, scored(0.9), {}, { choiceAbout: () => "fine" })).toBeNull();
  expect(decide({}, null).reason).toBe("too-long");
});
