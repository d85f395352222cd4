/** A model bundle's three files, and the checks that they pass before anything runs them. */

import * as v from "valibot";
import { CATEGORY_IDS, GRAVE_CATEGORIES } from "../domain/categories";

const NEWEST_FORMAT = 1;

/** Its files, by name. */
export type Bundle = Record<string, Uint8Array<ArrayBuffer>>;

export function fileOf(bundle: Bundle, name: string): Uint8Array<ArrayBuffer> {
  const bytes = bundle[name];
  if (!bytes) throw damaged(name);
  return bytes;
}

const Score = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Categories = v.array(v.picklist(CATEGORY_IDS));

const ManifestSchema = v.pipe(
  v.object({
    format: Count,
    version: v.string(),
    files: v.object({ "model.onnx": v.string(), "tokenizer.json": v.string() }),
    categories: Categories,
    urgent: Categories,
    thresholds: v.object({ relaxed: Score, balanced: Score, strict: Score }),
    urgent_threshold: Score,
    window: Count,
    stride: Count,
    sentence_ends: v.array(v.pipe(v.number(), v.integer(), v.minValue(0))),
    sentence_floor: Score,
    max_characters: Count,
  }),
  v.check(({ stride, window }) => stride <= window),
  v.check(({ categories }) => CATEGORY_IDS.every((category) => categories.includes(category))),
  v.check(({ urgent }) => GRAVE_CATEGORIES.every((category) => urgent.includes(category))),
);

export type Manifest = v.InferOutput<typeof ManifestSchema>;
export type Strictness = keyof Manifest["thresholds"];

/** Returns the manifest of a bundle that is whole and of a format that this release reads. */
export async function checkBundle(bundle: Bundle): Promise<Manifest> {
  const manifest = readManifest(fileOf(bundle, "manifest.json"));
  await checkHash("model.onnx", fileOf(bundle, "model.onnx"), manifest);
  await checkHash("tokenizer.json", fileOf(bundle, "tokenizer.json"), manifest);
  return manifest;
}

function readManifest(bytes: Uint8Array): Manifest {
  const json = v.safeParse(
    v.pipe(v.string(), v.parseJson(), v.looseObject({ format: Count })),
    new TextDecoder().decode(bytes),
  );
  if (json.success && json.output.format > NEWEST_FORMAT) {
    throw new Error("The model is too new for this version of Feedveil.");
  }
  const manifest = v.safeParse(ManifestSchema, json.output);
  if (!manifest.success) throw damaged("manifest.json");
  return manifest.output;
}

async function checkHash(
  name: keyof Manifest["files"],
  bytes: Uint8Array<ArrayBuffer>,
  manifest: Manifest,
): Promise<void> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex !== manifest.files[name]) throw damaged(name);
}

function damaged(name: string): Error {
  return new Error(`The model is damaged (${name}).`);
}
