import { readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import { expect, test } from "vitest";
import { idsOf } from "../../src/engine/tokenize";

const SHIPPED = `${import.meta.dirname}/../../../core/feedveil/model/tokenizer.json`;
const tokenizer = new Tokenizer(JSON.parse(readFileSync(SHIPPED, "utf8")), {});

test.each([
  ["characters that each stand for several", "℅".repeat(100_000), 100_000],
  ["a pile of combining marks", `a${"\u0301".repeat(50_000)}${"\u0316".repeat(49_000)}`, 100_000],
  ["a word with more pieces than the stack holds", "?!".repeat(100_000), 200_000],
])("%s leave a text unchecked", (_, text, limit) => {
  expect(idsOf(tokenizer, text, limit)).toBeNull();
});

test("a long word and decorated letters are checked", () => {
  expect(idsOf(tokenizer, "loser".repeat(20_000), 100_000).length).toBeGreaterThanOrEqual(20_000);
  const decorated = [..."loser"].map((letter) => letter + "\u0301".repeat(100)).join("");
  expect(idsOf(tokenizer, decorated, 100_000)).toEqual(idsOf(tokenizer, "loser", 100_000));
});
