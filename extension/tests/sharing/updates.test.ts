import { CompactSign, exportJWK, generateKeyPair } from "jose";
import { expect, test, vi } from "vitest";
import { readOffer } from "../../src/sharing/updates/offer";
import { PROBES, runProbes } from "../../src/sharing/updates/probes";
import { assessment } from "../messages";

vi.mock("../../src/engine/assess", () => ({
  assessEach: (answer, texts, { strictness }) => texts.map((text) => answer(text, strictness)),
}));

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

test("an offer may list any files", async () => {
  const file = { sha256: "0".repeat(64), size: 8 * 2 ** 20 };
  const files = { "manifest.json": file, "sites.json": file, "a.onnx": file, "b.bin": file };
  expect((await readOffer(await sign({ format: 2, files }), key)).files).toEqual(files);
});

test.each([
  ["not signed", () => sign({}, "JWT")],
  ["not signed", async () => (await sign({})).slice(0, -4)],
  ["too new", () => sign({ format: 3 })],
  ["damaged", () => sign({ files: {} })],
  ["damaged", () => sign({}, undefined, { sha256: "../../sync", size: 1 })],
  ["32 MiB", () => sign({}, undefined, { sha256: "0".repeat(64), size: 9 * 2 ** 20 })],
])("an offer is refused as: %s", async (reason, make) => {
  await expect(readOffer(await make(), key)).rejects.toThrow(reason);
});

test("a browser without Ed25519 says so, and does not blame the server", async () => {
  const signed = await sign({});
  const refusal = new DOMException("Unrecognized name", "NotSupportedError");
  vi.spyOn(crypto.subtle, "importKey").mockRejectedValueOnce(refusal);
  await expect(readOffer(signed, key)).rejects.toThrow(/This browser cannot.*Unrecognized name/);
});

const SOUND = {
  harmless: assessment(null),
  insults: assessment("insult"),
  urgent: assessment("threat", { urgent: true }),
  sensitive: assessment("identity", { sensitive: true }),
};

function engine(changes = {}, onlyWhen = undefined) {
  const kindOf = (text) => Object.keys(PROBES).find((kind) => PROBES[kind].includes(text));
  return (text, strictness) =>
    ({ ...SOUND, ...((onlyWhen ?? strictness) === strictness && changes) })[kindOf(text)];
}

test("a sound model passes the probes", async () => {
  await expect(runProbes(engine())).resolves.toBeUndefined();
});

test.each([
  ["flags harmless", engine({ harmless: assessment() })],
  ["flags harmless", engine({ harmless: assessment() }, "strict")],
  ["flags harmless", engine({ harmless: assessment(null, { unchecked: "length" }) })],
  ["misses plain insults", engine({ insults: assessment(null) })],
  ["urgent", engine({ urgent: assessment("threat") })],
  ["wait for your approval", engine({ sensitive: assessment() }, "strict")],
])("the probes refuse a model: %s", async (reason, engine) => {
  await expect(runProbes(engine)).rejects.toThrow(reason);
});
