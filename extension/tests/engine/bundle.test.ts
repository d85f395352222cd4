import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { checkBundle } from "../../src/engine/bundle";
import { MANIFEST } from "../samples";

const bytes = (text) => new TextEncoder().encode(text);
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

function bundle(change = {}) {
  const files = { "model.onnx": sha256("model"), "tokenizer.json": sha256("tokenizer") };
  const manifest = bytes(JSON.stringify({ ...MANIFEST, files, ...change }));
  return { manifest, model: bytes("model"), tokenizer: bytes("tokenizer") };
}

test("a whole bundle gives its manifest", async () => {
  expect((await checkBundle(bundle())).window).toBe(64);
});

test.each([
  [{ ...bundle(), model: bytes("mode") }, "damaged (model.onnx)"],
  [{ ...bundle(), tokenizer: bytes("") }, "damaged (tokenizer.json)"],
  [{ ...bundle(), manifest: bytes("{") }, "damaged (manifest.json)"],
  [bundle({ stride: 0 }), "damaged (manifest.json)"],
  [bundle({ stride: 65 }), "damaged (manifest.json)"],
  [bundle({ urgent: ["threat"] }), "damaged (manifest.json)"],
  [bundle({ categories: ["insult"] }), "damaged (manifest.json)"],
  [bundle({ format: 2, window: "anything" }), "too new"],
])("a bad bundle is refused with its cause (%#)", async (bad, cause) => {
  await expect(checkBundle(bad)).rejects.toThrow(cause);
});
