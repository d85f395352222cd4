import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkBundle } from "../../src/engine/bundle";
import { MANIFEST } from "../samples";

const bytes = (text) => new TextEncoder().encode(text);
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

function bundle(change = {}) {
  const files = { "model.onnx": sha256("model"), "tokenizer.json": sha256("tokenizer") };
  const manifest = bytes(JSON.stringify({ ...MANIFEST, files, ...change }));
  return {
    "manifest.json": manifest,
    "model.onnx": bytes("model"),
    "tokenizer.json": bytes("tokenizer"),
  };
}

test("a whole bundle gives its manifest", async () => {
  expect((await checkBundle(bundle())).window).toBe(64);
});

test.each([
  [{ ...bundle(), "model.onnx": bytes("mode") }, "damaged (model.onnx)"],
  [{ ...bundle(), "tokenizer.json": bytes("") }, "damaged (tokenizer.json)"],
  [{ ...bundle(), "manifest.json": bytes("{") }, "damaged (manifest.json)"],
  [bundle({ stride: 0 }), "damaged (manifest.json)"],
  [bundle({ stride: 65 }), "damaged (manifest.json)"],
  [bundle({ urgent: ["threat"] }), "damaged (manifest.json)"],
  [bundle({ categories: ["insult"] }), "damaged (manifest.json)"],
  [bundle({ format: 3, window: "anything" }), "too new"],
])("a bad bundle is refused with its cause (%#)", async (bad, cause) => {
  await expect(checkBundle(bad)).rejects.toThrow(cause);
});

test("a change to any byte of the model or the tokenizer is noticed", async () => {
  const flip = fc.tuple(fc.constantFrom("model.onnx", "tokenizer.json"), fc.nat(), fc.nat(7));
  const noticed = fc.asyncProperty(flip, async ([name, place, bit]) => {
    const bad = bundle();
    bad[name][place % bad[name].length] ^= 1 << bit;
    await expect(checkBundle(bad)).rejects.toThrow(`damaged (${name}`);
  });
  await fc.assert(noticed, { seed: 1 });
});

test("whatever a manifest's field holds, the bundle is usable or refused with its cause", async () => {
  const field = fc.constantFrom(...Object.keys(MANIFEST));
  const value = fc.oneof(fc.jsonValue(), fc.integer({ min: -2, max: 70 }), fc.double());
  const holds = fc.asyncProperty(field, value, async (field, value) => {
    const found = await checkBundle(bundle({ [field]: value })).catch((error) => error);
    if (found instanceof Error) return /^The model is (damaged|too new)/.test(found.message);
    const { format, stride, window, urgent_threshold: urgent } = found;
    return format <= 2 && 1 <= stride && stride <= window && 0 <= urgent && urgent <= 1;
  });
  await fc.assert(holds, { seed: 1, numRuns: 500 });
});

test("a deeply nested manifest is refused", async () => {
  const manifest = bytes(`{"format": 1, "files": ${"[".repeat(1e5)}${"]".repeat(1e5)}}`);
  await expect(checkBundle({ ...bundle(), "manifest.json": manifest })).rejects.toThrow(
    "damaged (manifest.json)",
  );
});
