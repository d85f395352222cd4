import { CompactSign, exportJWK, generateKeyPair } from "jose";
import { expect, test } from "vitest";
import { readOffer } from "../../src/sharing/updates/offer";
import { PROBES, runProbes } from "../../src/sharing/updates/probes";
import { MANIFEST, scored } from "../samples";

const { publicKey, privateKey } = await generateKeyPair("Ed25519");
const key = await exportJWK(publicKey);

function sign(changes, typ = "feedveil-update", file = { sha256: "0".repeat(64), size: 1 }) {
  const names = ["manifest.json", "tokenizer.json", "model.onnx", "sites.json"];
  const files = Object.fromEntries(names.map((name) => [name, file]));
  const offer = { format: 1, version: 7, model: "new", files, ...changes };
  return new CompactSign(new TextEncoder().encode(JSON.stringify(offer)))
    .setProtectedHeader({ alg: "Ed25519", typ })
    .sign(privateKey);
}

test("an offer has no way to carry anything but files", async () => {
  const offer = await readOffer(await sign({ level: "flagged", permissions: ["tabs"] }), key);
  expect(Object.keys(offer)).toEqual(["format", "version", "model", "files"]);
});

test.each([
  ["not signed", () => sign({}, "JWT")],
  ["not signed", async () => (await sign({})).slice(0, -4)],
  ["too new", () => sign({ format: 2 })],
  ["damaged", () => sign({ files: {} })],
  ["damaged", () => sign({}, undefined, { sha256: "../../sync", size: 1 })],
  ["16 MiB", () => sign({}, undefined, { sha256: "0".repeat(64), size: 5 * 2 ** 20 })],
])("an offer is refused as: %s", async (reason, make) => {
  await expect(readOffer(await make(), key)).rejects.toThrow(reason);
});

const SOUND = {
  harmless: scored(0.05),
  insults: scored(0.9),
  urgent: scored(0.9, { threat: 0.9 }),
  sensitive: scored(0.9, { identity: 0.9 }),
};

function engine(changes = {}, manifest = {}) {
  const answers = { ...SOUND, ...changes };
  const kindOf = (text) => Object.keys(PROBES).find((kind) => PROBES[kind].includes(text));
  return {
    manifest: { ...MANIFEST, ...manifest },
    score: async (texts) => texts.map((text) => answers[kindOf(text)]),
  };
}

test("a sound model passes the probes", async () => {
  await expect(runProbes(engine())).resolves.toBeUndefined();
});

test.each([
  ["flags harmless", engine({ harmless: scored(1) })],
  ["flags harmless", engine({}, { thresholds: { ...MANIFEST.thresholds, strict: 0 } })],
  ["flags harmless", engine({ harmless: null })],
  ["misses plain insults", engine({ insults: scored(0) })],
  ["urgent", engine({}, { urgent_threshold: 1 })],
  ["wait for your approval", engine({ sensitive: scored(0.9) })],
])("the probes refuse a model: %s", async (reason, engine) => {
  await expect(runProbes(engine)).rejects.toThrow(reason);
});
