/** The objects inside sealed requests and replies. docs/api.md explains each field. */

import * as v from "valibot";
import type * as wire from "./wire";

export type { Audience, Inventory, UpdateKey } from "./wire";

export type Level = wire.Sync["level"];
export const LEVELS = ["chosen", "alerts", "flagged"] as const satisfies Level[];

export type Report = Omit<wire.Report, "id">;

/** What a sync carries, besides the level and the consent that every sync states. */
export interface Cargo extends Required<Pick<wire.Sync, "alerts" | "counts" | "withdraw">> {
  reports: wire.Report[];
}

/** A server of the first release gives no revision. */
export type Receipt = Omit<wire.Receipt, "revision"> & { revision: string | null };

type Reading<Reply> = v.GenericSchema<unknown, Reply>;

const Ids = v.array(v.string());

export const AudienceSchema = v.object({
  child: v.nullable(v.string()),
  adults: v.optional(v.array(v.string()), []),
  retention_days: v.nullish(v.number(), null),
}) satisfies Reading<wire.Audience>;

export const UpdateKeySchema = v.object({
  kty: v.literal("OKP"),
  crv: v.literal("Ed25519"),
  x: v.string(),
}) satisfies Reading<wire.UpdateKey>;

export const AcceptedSchema = v.object({
  ...AudienceSchema.entries,
  device_id: v.string(),
  device_key: v.string(),
  update_key: UpdateKeySchema,
}) satisfies Reading<wire.Accepted>;

const InventorySchema = v.object({
  held: Ids,
  withdrawn: Ids,
  deleted: Ids,
  counts: v.record(v.string(), v.number()),
}) satisfies Reading<wire.Inventory>;

export const ReceiptSchema = v.object({
  ...AudienceSchema.entries,
  paired: v.boolean(),
  ended_by: v.nullish(v.picklist(["child", "adult"]), null),
  stored: Ids,
  withdrawn: Ids,
  rejected: v.array(v.object({ id: v.string(), reason: v.string() })),
  revision: v.nullish(v.string(), null),
  inventory: v.nullish(InventorySchema, null),
}) satisfies Reading<Receipt>;
