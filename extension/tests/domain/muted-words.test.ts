import { expect, test } from "vitest";
import { mutedWordFinder } from "../../src/domain/muted-words";

test.each([
  ["rat", "so grateful", false],
  ["rat", "you RAT!", true],
  ["rat", "#rat", true],
  ["rat", "r\u200dát", true],
  ["rat", "𝐫𝐚𝐭", true],
  ["lab rat", "lab\n  rat", true],
  ["lab rat", "rat lab", false],
  ["don't", "don’t", true],
  ["🐀", "hi🐀🐀", true],
  ["👎", "👎🏽", true],
  ["❤️", "❤", true],
  ["🇬🇧", "🇬🇧!", true],
  ["🇸🇪", "🇺🇸🇪🇸", false],
  ["ねずみ", "あのねずみが", true],
  ["c++", "I like c++", true],
  [".*", "anything", false],
  ["\u200d", "", false],
])("muting %j and reading %j: %s", (word, text, isFound) => {
  expect(mutedWordFinder([word])(text)).toBe(isFound);
});
