/** What the user has chosen. A new field needs only a default; any other change, a migration. */

import * as v from "valibot";
import { STRICTNESSES } from "./assessment";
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
const PersonSchema = v.object({
  name: Name,
  /** A site's id, or null for every site. */
  site: v.nullable(v.string()),
  /** By site, their id there, on sites that show an id and no handle. */
  ids: v.optional(v.record(v.string(), v.string())),
});
/** Milliseconds since 1970, or 0 for "not now". */
const Until = v.optional(v.number(), 0);

const SettingsSchema = v.object({
  enabled: v.optional(v.boolean(), true),
  pausedUntil: Until,
  hideAllUntil: Until,
  strictness: v.optional(v.picklist(STRICTNESSES), "balanced"),
  /** Until it is, a school may set the strictness. */
  isStrictnessChosen: v.optional(v.boolean(), false),
  categoriesOff: listOf(v.picklist(CATEGORY_IDS)),
  sitesOff: listOf(v.string()),
  /** One host name for each site that the user added. It stands for the site's other hosts too. */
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

/** Whether a change takes no protection away, so that it needs no PIN. */
export function onlyProtectsMore(before: Settings, change: Partial<Settings>): boolean {
  const { enabled, pausedUntil, hideAllUntil: _, sitesOff, addedSites, ...others } = change;
  const isWithin = (some: string[], all: string[]) => some.every((item) => all.includes(item));
  return (
    enabled !== false &&
    !pausedUntil &&
    isWithin(sitesOff ?? [], before.sitesOff) &&
    isWithin(before.addedSites, addedSites ?? before.addedSites) &&
    Object.keys(others).length === 0
  );
}
