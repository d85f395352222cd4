import { expect, test } from "vitest";
import { search } from "../../src/ui/record/search";

const entry = (text) => ({ text, handle: "sender", displayName: null, site: "X", note: "" });

test.each([
  ["styled letters", "what a 𝐋𝐎𝐒𝐄𝐑"],
  ["accents", "what a lösér"],
  ["a pile of combining marks", `lo${"\u0301".repeat(150_000)}${"\u0316".repeat(150_000)}ser`],
])("a word is found under %s", (_, text) => {
  const found = search([entry(text), entry("see you at four")], "all", "Loser @sender");
  expect(found.map((one) => one.text === text)).toEqual([true]);
});
