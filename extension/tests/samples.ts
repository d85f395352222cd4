import type { Entry } from "../src/domain/entry";
import type { Manifest, Scored } from "../src/engine";
import type { Post } from "../src/platform/page-api";

export const MANIFEST: Manifest = {
  format: 1,
  version: "test",
  files: { "model.onnx": "", "tokenizer.json": "" },
  categories: ["insult", "exclusion", "identity", "sexual", "threat", "self_harm", "blackmail"],
  urgent: ["threat", "self_harm", "blackmail"],
  thresholds: { relaxed: 0.8, balanced: 0.6, strict: 0.4 },
  urgent_threshold: 0.5,
  window: 64,
  stride: 40,
  sentence_ends: [2],
  sentence_floor: 0.05,
  max_characters: 100_000,
};

export function post(facts: Partial<Post> = {}): Post {
  return {
    text: "some words",
    handle: "sender",
    displayName: "A Sender",
    link: null,
    postedAt: null,
    aimed: false,
    echo: false,
    ...facts,
  };
}

export function scored(
  score: number,
  scores: Partial<Scored["scores"]> = { insult: score },
): Scored {
  const zeros = Object.fromEntries(MANIFEST.categories.map((category) => [category, 0]));
  return { ids: [1], score, scores: { ...zeros, ...scores }, features: new Float32Array() };
}

export const FINDING = {
  category: "insult",
  urgent: false,
  score: 0.9,
  modelVersion: "test",
} as const;

export function entry(facts: Partial<Entry> = {}): Entry {
  const seenAt = Date.parse("2027-01-01T12:00:00Z");
  const own = { id: "1", site: "X", seenAt, confirmed: false, saved: false, note: "" };
  return { ...post(), ...FINDING, ...own, ...facts };
}
