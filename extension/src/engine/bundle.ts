/** A model bundle's files, and the checks that they pass before anything runs them. */

import * as v from "valibot";
import { CATEGORY_IDS, GRAVE_CATEGORIES } from "../domain/categories";

const NEWEST_FORMAT = 2;
export const SECOND_LOOK = "second_look.onnx";

export type Bytes = Uint8Array<ArrayBuffer>;
/** Its files, by name. */
export type Bundle = Record<string, Bytes>;

const Score = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Ids = v.array(v.pipe(v.number(), v.integer(), v.minValue(0)));
const Categories = v.array(v.picklist(CATEGORY_IDS));

/** It has one stage, and only its categories say what is sensitive. */
const FORMAT_1 = { sensitive_threshold: 0.05, second_look_from: 1, line_breaks: [], fillers: [] };

const ManifestSchema = v.pipe(
  v.object({
    format: Count,
    version: v.string(),
    files: v.object({
      "model.onnx": v.string(),
      "tokenizer.json": v.string(),
      [SECOND_LOOK]: v.optional(v.string()),
    }),
    categories: Categories,
    urgent: Categories,
    thresholds: v.object({ relaxed: Score, balanced: Score, strict: Score }),
    urgent_threshold: Score,
    sensitive_threshold: Score,
    second_look_from: Score,
    window: Count,
    stride: Count,
    line_breaks: Ids,
    sentence_ends: Ids,
    fillers: Ids,
    sentence_floor: Score,
    max_characters: Count,
  }),
  v.check(({ stride, window }) => stride <= window),
  v.check(({ categories }) => CATEGORY_IDS.every((category) => categories.includes(category))),
  v.check(({ urgent }) => GRAVE_CATEGORIES.every((category) => urgent.includes(category))),
);

export type Manifest = v.InferOutput<typeof ManifestSchema>;

/** Returns the manifest, if the first stage is whole and of a format that this release reads. */
export async function checkBundle(bundle: Bundle): Promise<Manifest> {
  const manifest = readManifest(fileOf(bundle, "manifest.json"));
  await checkHash("model.onnx", fileOf(bundle, "model.onnx"), manifest);
  await checkHash("tokenizer.json", fileOf(bundle, "tokenizer.json"), manifest);
  return manifest;
}

export function fileOf(bundle: Bundle, name: string): Bytes {
  const bytes = bundle[name];
  if (!bytes) throw damaged(name);
  return bytes;
}

function readManifest(bytes: Uint8Array): Manifest {
  const json = v.safeParse(
    v.pipe(v.string(), v.parseJson(), v.looseObject({ format: Count })),
    new TextDecoder().decode(bytes),
  );
  if (!json.success) throw damaged("manifest.json");
  const { format } = json.output;
  if (format > NEWEST_FORMAT) throw new Error("The model is too new for this version of Feedveil.");
  const manifest = v.safeParse(ManifestSchema, { ...json.output, ...(format === 1 && FORMAT_1) });
  if (!manifest.success) throw damaged("manifest.json");
  return manifest.output;
}

export async function checkHash(
  name: keyof Manifest["files"],
  bytes: Bytes,
  manifest: Manifest,
): Promise<void> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex !== manifest.files[name]) throw damaged(name);
}

function damaged(name: string): Error {
  return new Error(`The model is damaged (${name}).`);
}
