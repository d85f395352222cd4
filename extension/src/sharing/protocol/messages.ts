/** The objects inside sealed requests and replies. docs/api.md explains each field. */

import * as v from "valibot";
import type { Category } from "../../domain/categories";

export const LEVELS = ["chosen", "alerts", "flagged"] as const;

export type Level = (typeof LEVELS)[number];

export interface Report {
  shared: "by_child" | "automatically";
  text: string;
  sender: string | null;
  site: string;
  link: string | null;
  seen_at: string;
  posted_at: string | null;
  category: Category | null;
  urgent: boolean;
  aimed: boolean;
  score: number | null;
  model: string | null;
  note?: string;
}

/** What a sync carries, besides the level and the consent that every sync states. */
export interface Cargo {
  reports: (Report & { id: string })[];
  alerts: { id: string; seen_at: string }[];
  counts: { day: string; count: number }[];
  withdraw: string[];
}

/** Who can read what is shared, and for how long. */
export const AudienceSchema = v.object({
  child: v.nullable(v.string()),
  adults: v.optional(v.array(v.string()), []),
  retention_days: v.nullish(v.number(), null),
});

export const UpdateKeySchema = v.object({
  kty: v.literal("OKP"),
  crv: v.literal("Ed25519"),
  x: v.string(),
});

export const AcceptedSchema = v.object({
  ...AudienceSchema.entries,
  device_id: v.string(),
  device_key: v.string(),
  update_key: UpdateKeySchema,
});

export const ReceiptSchema = v.object({
  ...AudienceSchema.entries,
  paired: v.boolean(),
  stored: v.array(v.string()),
  withdrawn: v.array(v.string()),
  rejected: v.array(v.object({ id: v.string(), reason: v.string() })),
});

export type Audience = v.InferOutput<typeof AudienceSchema>;
export type UpdateKey = v.InferOutput<typeof UpdateKeySchema>;
export type Receipt = v.InferOutput<typeof ReceiptSchema>;
