import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { learnTaste, wouldChoose } from "../../src/background/learning/taste";
import { giveEachTestAFreshProfile } from "../fresh-profile";
import { MANIFEST, scored } from "../samples";

const noise = (seed) => [...createHash("sha512").update(seed).digest()].map((byte) => byte / 255);

/** A model for which texts are alike when their first words are. `make bench` uses the real one. */
function model(name = "first", scale = 1) {
  const scoreOne = (text) => {
    const [kind, own] = [noise(name + text.split(" ")[0]), noise(name + text)];
    const features = Float32Array.from(kind, (value, index) => scale * (value + 0.5 * own[index]));
    const score = text.startsWith("calm") ? 0.1 : 0.9;
    return {
      ...scored(score, { insult: score, threat: text.includes("threat") ? 0.3 : 0 }),
      features,
    };
  };
  const manifest = { ...MANIFEST, files: { "model.onnx": name, "tokenizer.json": name } };
  return { manifest, scoreOne, score: async (texts) => texts.map(scoreOne) };
}

const lessons = (kind, choice, length = 20) =>
  Array.from({ length }, (_, index) => ({ text: `${kind} ${index}`, choice }));

async function taught(given, engine = model()) {
  const taste = await learnTaste(given, engine);
  return (choice, text) => wouldChoose(taste, choice, engine.scoreOne(text));
}

test.each([0.001, 1, 1000])(
  "similar posts follow and others do not, at feature scale %d",
  async (scale) => {
    const would = await taught(
      [...lessons("banter", "fine"), ...lessons("calm", "cover")],
      model("m", scale),
    );
    expect([would("fine", "banter new"), would("cover", "calm new")]).toEqual([true, true]);
    expect([would("fine", "insult new"), would("cover", "calmer new")]).toEqual([false, false]);
  },
);

test("one correction settles that text, but not its whole kind", async () => {
  const would = await taught(lessons("banter", "fine", 1));
  expect([would("fine", "banter 0"), would("fine", "banter new")]).toEqual([true, false]);
});

test("the later word on a text wins", async () => {
  const would = await taught([...lessons("banter", "fine"), { text: "banter 0", choice: "cover" }]);
  expect([would("fine", "banter 0"), would("fine", "banter 1")]).toEqual([false, true]);
});

test("what may be urgent neither follows nor teaches", async () => {
  expect((await taught(lessons("banter", "fine")))("fine", "banter threat")).toBe(false);
  expect((await taught(lessons("banter threat", "fine")))("fine", "banter new")).toBe(false);
});

giveEachTestAFreshProfile();

test("corrections are learnt again for a new model, and can be forgotten", async () => {
  const store = await import("../../src/background/corrections");
  for (const lesson of lessons("banter", "fine")) {
    await store.addCorrection({ ...lesson, identity: lesson.text });
  }
  for (const engine of [model("first"), model("second", 50)]) {
    const taste = await store.currentTaste(engine);
    expect(wouldChoose(taste, "fine", engine.scoreOne("banter new"))).toBe(true);
  }
  await store.forgetCorrections();
  expect(await store.currentTaste(model())).toBeNull();
});
