import type { Manifest } from "../src/engine";

export const MANIFEST: Manifest = {
  format: 2,
  version: "test",
  files: { "model.onnx": "", "tokenizer.json": "" },
  categories: ["insult", "exclusion", "identity", "sexual", "threat", "self_harm", "blackmail"],
  urgent: ["threat", "self_harm", "blackmail"],
  thresholds: { relaxed: 0.8, balanced: 0.6, strict: 0.4 },
  urgent_threshold: 0.5,
  sensitive_threshold: 0.1,
  second_look_from: 0.1,
  line_breaks: [1],
  fillers: [3],
  window: 64,
  stride: 40,
  sentence_ends: [2],
  sentence_floor: 0.05,
  max_characters: 100_000,
};
