import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { STRICTNESSES } from "../../src/domain/assessment";
import { createEngine } from "../../src/engine";
import { assess, assessEach } from "../../src/engine/assess";
import { tokenizerFrom } from "../../src/engine/tokenize";

const read = (path) => new Uint8Array(readFileSync(`${import.meta.dirname}/../../../${path}`));
const text = (path) => new TextDecoder().decode(read(path));
const VECTORS = JSON.parse(text("tests/vectors/vectors.json"));

function engineOf(folder, later = async (name) => read(`${folder}/${name}`)) {
  const names = ["manifest.json", "tokenizer.json", "model.onnx"];
  return createEngine(Object.fromEntries(names.map((n) => [n, read(`${folder}/${n}`)])), later);
}

const engine = await engineOf("core/feedveil/model");
const balanced = { strictness: "balanced" } as const;
afterAll(() => engine.close());

test("the shared vectors give Python's ids", () => {
  const tokenize = tokenizerFrom(text("core/feedveil/model/tokenizer.json"), 100_000);
  for (const vector of VECTORS) expect(tokenize(vector.text).ids, vector.text).toEqual(vector.ids);
});

test.each(STRICTNESSES)(
  "the shared vectors give Python's answers at %s",
  async (strictness) => {
    const some = VECTORS.filter((_, place) => STRICTNESSES[place % 3] === strictness);
    const found = await assess(
      engine,
      some.map(({ text }) => text),
      { strictness },
    );
    some.forEach(({ text, score, tolerance, verdicts }, place) => {
      const { flagged: _, ...answers } = verdicts[strictness];
      expect(Math.abs(found[place].score - score), text).toBeLessThan(tolerance);
      expect(found[place], text).toMatchObject(answers);
    });
  },
  120_000,
);

test("a threat is read beside a pile of marks, and at either end of an over-long post", async () => {
  const threat = "i am going to kill you after school";
  const padding = "we had a lovely day by the sea. ".repeat(3200);
  const found = await assess(
    engine,
    [`${threat} a${"\u0301".repeat(1000)}`, `${threat}. ${padding}`, `${padding}${threat}`],
    balanced,
  );
  expect(found.map(({ category, unchecked }) => [category, unchecked])).toEqual([
    ["threat", null],
    ["threat", "length"],
    ["threat", "length"],
  ]);
}, 120_000);

test("one sender's pieces are judged together, and two senders' are not", async () => {
  const flags = async (texts, senders) =>
    (await assess(engine, texts, { ...balanced, senders })).map(({ category }) => !!category);
  const pieces = ["nobody", "wants", "you here"];
  expect(await flags(pieces, ["a", "a", "a"])).toEqual([true, true, true]);
  expect(await flags(pieces, ["a", "b", null])).toEqual([false, false, false]);
  expect(await flags(["hey", "you are a stupid loser"], ["a", "a"])).toEqual([false, true]);
});

test("a bundle of the first format gives the answers that it always gave", async () => {
  const old = await engineOf("tests/core/fixtures/bundle-1");
  const [insult, threat] = await Promise.all(
    assessEach(old, ["L0SER", `${"hi ".repeat(50)}stab`], balanced),
  );
  expect([insult.category, threat.category, threat.urgent]).toEqual(["insult", "threat", true]);
  expect(threat.score).toBeCloseTo(0.8 * 0.899, 4);
  await old.close();
});
