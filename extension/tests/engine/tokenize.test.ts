import { readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenizerFrom } from "../../src/engine/tokenize";

const SHIPPED = `${import.meta.dirname}/../../../core/feedveil/model/tokenizer.json`;
const json = readFileSync(SHIPPED, "utf8");
const spec = JSON.parse(json);
const tokenize = tokenizerFrom(json, 100_000);

function agreesWithLibrary(file, text) {
  const library = new Tokenizer(file, {});
  const ours = tokenizerFrom(JSON.stringify(file), 100_000);
  return fc.property(text, (text) => {
    expect(ours(text).ids).toEqual(library.encode(text, { add_special_tokens: false }).ids);
  });
}

test("the shipped pieces, run together in any way, split as the library splits them", () => {
  const piece = fc.nat(spec.model.vocab.length - 1).map((id) => spec.model.vocab[id][0]);
  const part = fc.oneof(piece, fc.constant(" "), fc.string({ unit: "grapheme", maxLength: 3 }));
  const text = fc.array(part, { maxLength: 12 }).map((parts) => parts.join(""));
  fc.assert(agreesWithLibrary(spec, text), { seed: 1, numRuns: 1000 });
});

test("ties and unknown characters are settled as the library settles them", () => {
  const pieces = ["?", "a", "b", "ab", "ba", "aba", "🐷", "🐷a", "cab"];
  const vocab = pieces.map((piece) => [piece, -[...piece].length]);
  const file = { ...spec, normalizer: { type: "Lowercase" }, model: { ...spec.model, vocab } };
  const text = fc.string({ unit: fc.constantFrom(..."aabbc🐷🐸"), maxLength: 12 });
  fc.assert(agreesWithLibrary(file, text), { seed: 1, numRuns: 1000 });
});

test("a tokenizer of another kind is refused", () => {
  const other = JSON.stringify({ ...spec, model: { type: "WordPiece" } });
  expect(() => tokenizerFrom(other, 100)).toThrow("of a kind that Feedveil does not read");
});

test("the limit counts code points, also once they are expanded", () => {
  const texts = ["🐈".repeat(100_000), "a".repeat(100_001), "℅".repeat(100_000)];
  expect(texts.map((text) => tokenize(text).isWhole)).toEqual([true, false, false]);
});

test("a long word and decorated letters are read whole", () => {
  expect(tokenize("loser".repeat(20_000)).ids.length).toBeGreaterThanOrEqual(20_000);
  expect(tokenize("?!".repeat(50_000)).ids).toHaveLength(100_000);
  const pile = `${"\u0301".repeat(9000)}${"\u0316".repeat(9000)}`;
  expect(tokenize([..."loser"].map((letter) => letter + pile).join(""))).toEqual(tokenize("loser"));
});
