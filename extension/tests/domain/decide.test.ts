import fc from "fast-check";
import { expect, test } from "vitest";
import { isUser } from "../../src/domain/author";
import { CATEGORY_IDS, GRAVE_CATEGORIES } from "../../src/domain/categories";
import { Corrections, keyOf } from "../../src/domain/corrections";
import { decider } from "../../src/domain/decide";
import { UNKNOWN_AUTHOR } from "../../src/domain/message";
import { withIds } from "../../src/domain/people";
import { completeSettings, onlyProtectsMore } from "../../src/domain/settings";
import { assessment, message, NOBODY, sighting } from "../messages";

const SENDER = [{ name: "@Sender", site: "x" }];
const CLEAR = assessment(null);

function cover(settings, result, facts = {}, marks = [], role = "message") {
  const circumstances = { corrections: new Corrections(marks), site: "x", now: 1000 };
  const decide = decider({ settings: completeSettings(settings), ...circumstances });
  return decide(sighting(facts, role), result).cover;
}

function mark(choice, facts, category = "insult") {
  return { key: keyOf(message(facts)), choice, message: message(facts), category, entryId: null };
}

test("a kind that is off is left alone, unless the post is also of another", () => {
  const settings = { categoriesOff: ["insult"] };
  const also = (identity) => assessment("insult", { scores: { insult: 0.9, identity } });
  expect(cover(settings, also(0.2))).toBeNull();
  expect(cover(settings, also(0.7)).category).toBe("identity");
});

test("no setting, and no choice about another message, makes a grave kind quieter", () => {
  const people = fc.constantFrom([], SENDER);
  const settings = fc.record({
    categoriesOff: fc.subarray(CATEGORY_IDS),
    trustedPeople: people,
    mutedPeople: people,
    mutedWords: fc.constantFrom([], ["words"]),
    hideAllUntil: fc.constantFrom(0, 2000),
  });
  const kinds = fc.constantFrom(...GRAVE_CATEGORIES);
  const holds = fc.property(
    settings,
    kinds,
    fc.boolean(),
    fc.boolean(),
    (chosen, kind, ...flags) => {
      const [urgent, isSecond] = flags;
      const scores = { [kind]: 0.61, insult: isSecond ? 0.9 : 0.004 };
      const marks = ["2", "3", "4"].flatMap((id) => [
        mark("fine", { id }, kind),
        mark("fine", { id }),
      ]);
      const result = assessment(isSecond ? "insult" : kind, { scores, urgent });
      expect(cover(chosen, result, {}, marks)).toMatchObject({
        category: kind,
        urgent,
        offersHelp: true,
      });
    },
  );
  fc.assert(holds, { seed: 1 });
});

test("a sexual post offers help without being urgent, even from a trusted friend", () => {
  const expected = { urgent: false, offersHelp: true };
  expect(cover({ trustedPeople: SENDER }, assessment("sexual"))).toMatchObject(expected);
});

test("a trusted friend is known by handle, on their site, and not by a copied name", () => {
  const settings = { trustedPeople: SENDER };
  expect(cover(settings, assessment())).toBeNull();
  expect(
    cover(settings, assessment(), { author: { handle: "other", name: "sender" } }),
  ).not.toBeNull();
  expect(
    cover({ trustedPeople: [{ name: "sender", site: "reddit" }] }, assessment()),
  ).not.toBeNull();
});

test.each(["crane", "123456789012345678"])("%s on a list becomes a name and an id", (name) => {
  const crane = { ...UNKNOWN_AUTHOR, id: "123456789012345678", name: "Crane" };
  const people = withIds([{ name, site: null }], [crane], "x");
  expect(people).toEqual([{ name: "Crane", site: null, ids: { x: crane.id } }]);
  const [renamed, namesake] = [
    { ...crane, name: "Heron" },
    { ...crane, id: "9" },
  ];
  expect(withIds(people, [namesake], "x")).toBe(people);
  const reasons = (settings, result) =>
    [renamed, namesake].map((author) => cover(settings, result, { author })?.reason);
  expect(reasons({ mutedPeople: people }, CLEAR)).toEqual(["muted-person", undefined]);
  expect(reasons({ trustedPeople: people }, assessment())).toEqual([undefined, "bullying"]);
});

test("the user's own reasons cover a harmless post", () => {
  const reason = (...given) => cover(...given)?.reason;
  expect(reason({ mutedPeople: [{ name: "a sender", site: null }] }, CLEAR)).toBe("muted-person");
  expect(reason({ mutedWords: ["WORDS"] }, CLEAR)).toBe("muted-word");
  expect(reason({ hideAllUntil: 1001 }, CLEAR)).toBe("hide-all");
  expect(reason({ hideAllUntil: 1001 }, CLEAR, {}, [], "text")).toBeUndefined();
  expect(reason({ hideAllUntil: 1000 }, CLEAR)).toBeUndefined();
  expect(reason({}, CLEAR, {}, [mark("cover")])).toBe("your-choice");
  expect(reason({}, CLEAR, { id: "2" }, [mark("cover")])).toBeUndefined();
  expect(reason({}, assessment(null, { unchecked: "length" }))).toBe("too-long");
});

test("“This is fine” belongs to one message, as it was worded, until its author is hidden", () => {
  const own = { conversation: { id: "chat" }, author: NOBODY };
  const marks = [mark("fine", own)];
  expect(cover({}, assessment(), own, marks)).toBeNull();
  for (const other of [{ id: "2" }, { conversation: { id: "other" } }, { text: "edited" }]) {
    expect(cover({}, assessment(), { ...own, ...other }, marks)).not.toBeNull();
  }
  expect(cover({ mutedPeople: SENDER }, assessment(), {}, [mark("fine")]).reason).toBe(
    "muted-person",
  );
});

test("two of them spare that person's banter, and nothing else", () => {
  const marks = ["2", "3"].map((id) => mark("fine", { id }));
  expect(cover({}, assessment(), {}, marks)).toBeNull();
  expect(cover({}, assessment(), {}, marks.slice(1))).not.toBeNull();
  expect(cover({}, assessment("identity"), {}, marks)).not.toBeNull();
  expect(cover({}, assessment(), { author: { handle: "other" } }, marks)).not.toBeNull();
  expect(cover({}, assessment(), { site: "Reddit" }, marks)).not.toBeNull();
  expect(cover({}, assessment(), {}, [...marks, mark("cover", { id: "4" })])).not.toBeNull();
});

test("the user's word for a kind takes no help away", () => {
  const marks = [{ ...mark("cover"), statedCategory: "insult" }];
  const expected = { category: "insult", offersHelp: true };
  expect(cover({}, assessment("threat"), {}, marks)).toMatchObject(expected);
});

test.each([
  ["her handle, by the page", { handle: "Owl" }, { handle: "owl" }, "yes"],
  [
    "one of her usernames, where the page says otherwise",
    { handle: "mine" },
    { handle: "owl" },
    "no",
  ],
  ["her name with another id", { id: "2", name: "Owl" }, { id: "1", name: "Owl" }, "no"],
  ["her name with an id, when she has none", { id: "2", name: "Owl" }, { name: "Owl" }, "no"],
  ["her name alone", { name: "Owl" }, { id: "1", name: "Owl" }, "maybe"],
  ["her username, where the page is silent", { handle: "Mine" }, {}, "yes"],
  ["her username as another's shown name", { handle: "other", name: "mine" }, {}, "no"],
  ["nobody", {}, {}, "no"],
])("whether she wrote it: %s", (_, author, user, answer) => {
  const whole = (facts) => ({ ...UNKNOWN_AUTHOR, ...facts });
  expect(isUser(whole(author), whole(user), ["mine"])).toBe(answer);
});

test.each([
  [{ hideAllUntil: 5 }, true],
  [{ enabled: true, pausedUntil: 0, sitesOff: [], addedSites: ["a", "b"] }, true],
  [{ strictness: "relaxed" }, false],
  [{ enabled: false }, false],
  [{ pausedUntil: 5 }, false],
  [{ sitesOff: ["x", "reddit"] }, false],
  [{ addedSites: [] }, false],
])("%j needs no PIN: %s", (change, isFree) => {
  const before = completeSettings({ sitesOff: ["x"], addedSites: ["a"] });
  expect(onlyProtectsMore(before, change)).toBe(isFree);
});
