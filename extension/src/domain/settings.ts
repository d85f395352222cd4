/** What the user has chosen. A new field needs only a default; any other change, a migration. */

import * as v from "valibot";
import { CATEGORY_IDS } from "./categories";

export const MAX_NAME_LENGTH = 200;
const MAX_LIST_LENGTH = 5000;

function listOf<Item extends v.GenericSchema>(item: Item) {
  const full = `A list holds at most ${MAX_LIST_LENGTH} items.`;
  return v.optional(v.pipe(v.array(item), v.maxLength(MAX_LIST_LENGTH, full)), () => []);
}

const Name = v.pipe(
  v.string(),
  v.nonEmpty("A word or name cannot be empty."),
  v.maxLength(MAX_NAME_LENGTH, `A word or name has at most ${MAX_NAME_LENGTH} characters.`),
);
/** `site` is a site's id, or null for every site. */
const PersonSchema = v.object({ name: Name, site: v.nullable(v.string()) });
/** Milliseconds since 1970, or 0 for "not now". */
const Until = v.optional(v.number(), 0);

const SettingsSchema = v.object({
  enabled: v.optional(v.boolean(), true),
  pausedUntil: Until,
  hideAllUntil: Until,
  strictness: v.optional(v.picklist(["relaxed", "balanced", "strict"]), "balanced"),
  categoriesOff: listOf(v.picklist(CATEGORY_IDS)),
  sitesOff: listOf(v.string()),
  /** Host names without a rule of their own, on which the user asked for generic mode. */
  addedSites: listOf(v.string()),
  mutedWords: listOf(Name),
  mutedPeople: listOf(PersonSchema),
  trustedPeople: listOf(PersonSchema),
  ownNames: listOf(Name),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;
export type Person = v.InferOutput<typeof PersonSchema>;

export function completeSettings(settings: Partial<Settings>): Settings {
  return v.parse(SettingsSchema, settings);
}

export const HIDE_ALL_MINUTES = 15;

export function minutesFromNow(minutes: number): number {
  return Date.now() + minutes * 60_000;
}

export function isRunning(settings: Settings, now = Date.now()): boolean {
  return settings.enabled && settings.pausedUntil <= now;
}
