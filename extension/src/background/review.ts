/** One batch from a page: assess it, decide what to cover, and record what is evidence. */

import { storage } from "wxt/utils/storage";
import type { Assessment } from "../domain/assessment";
import { Corrections } from "../domain/corrections";
import type { Decision } from "../domain/cover";
import { decider, isEvidence } from "../domain/decide";
import { messageOf } from "../domain/errors";
import { withIds } from "../domain/people";
import type { Settings } from "../domain/settings";
import type { Sighting } from "../domain/sighting";
import type { Site } from "../domain/sites/site";
import { type Addition, record } from "../record/adding";
import { currentCorrections } from "../record/correction-store";
import { withdrawEntry } from "../record/entries";
import { assessSightings, withItsPlace } from "./assessing";
import { privateChoices } from "./private-windows";
import { changeSettings, currentSettings } from "./settings-store";

/** Where a request came from. */
export interface Source {
  site: Site;
  isPrivate: boolean;
}

type Evidence = Addition & { assessment: Assessment };

/** A record that is busy migrating or importing must not make a page give up on its covers. */
const RECORD_PATIENCE_MS = 2000;

export const logFailure = storage.defineItem<string>("session:logFailure");

/** Null for whatever has to wait for the second look, or to be recorded. */
export async function glance(sightings: Sighting[], source: Source): Promise<(Decision | null)[]> {
  const { settings, decide } = await circumstancesOf(sightings, source);
  const pending = await assessSightings(sightings, settings.strictness);
  return sightings.map((sighting, index) => {
    const assessment = pending[index]?.known;
    const decision = assessment ? decide(sighting, assessment) : null;
    return decision && !sighting.mine && !isEvidence(sighting, decision) ? decision : null;
  });
}

export async function judge(sightings: Sighting[], source: Source): Promise<Decision[]> {
  const pending = await assessSightings(sightings, (await currentSettings()).strictness);
  const assessments = await Promise.all(pending.map(({ assessment }) => assessment));
  // Only now, so that a choice made during the wait counts.
  const { decide } = await circumstancesOf(sightings, source);
  const evidence: Evidence[] = [];
  const decisions = assessments.map((assessment, index) => {
    const sighting = sightings[index] as Sighting;
    const decision = decide(sighting, assessment);
    const { message, role } = sighting;
    if (isEvidence(sighting, decision))
      evidence.push({ message, assessment, isCopy: role === "copy" });
    return decision;
  });
  if (source.isPrivate) return decisions;
  // Before the reply, so that a page asks again if the worker is stopped in between.
  const usersOwn = sightings.filter(({ mine }) => mine);
  const impatience = new Promise((resume) => setTimeout(resume, RECORD_PATIENCE_MS));
  await Promise.race([updateRecord(evidence, usersOwn), impatience]);
  return decisions;
}

/** Never rejects: a full disk is reported in the popup, and must not uncover anything. */
async function updateRecord(evidence: Evidence[], usersOwn: Sighting[]): Promise<void> {
  try {
    for (const one of evidence) one.assessment = await withItsPlace(one.assessment, one.message);
    if (evidence.length > 0) await record(evidence);
    for (const sighting of usersOwn) await withdrawEntry(sighting);
  } catch (error) {
    await logFailure.setValue(messageOf(error));
  }
}

export async function correctionsFor({ isPrivate }: Source): Promise<Corrections> {
  // A store that cannot be read must not take the model down with it.
  const stored = await currentCorrections().catch(() => new Corrections([]));
  if (!isPrivate) return stored;
  return new Corrections([...stored.all, ...(await privateChoices.getValue()).corrections]);
}

async function circumstancesOf(sightings: Sighting[], source: Source) {
  const { site, isPrivate } = source;
  const settings = await settingsWithIds(sightings, source);
  const hiddenPrivately = isPrivate ? (await privateChoices.getValue()).mutedPeople : [];
  const decide = decider({
    settings: { ...settings, mutedPeople: [...settings.mutedPeople, ...hiddenPrivately] },
    corrections: await correctionsFor(source),
    site: site.id,
    now: Date.now(),
  });
  return { settings, decide };
}

async function settingsWithIds(sightings: Sighting[], source: Source): Promise<Settings> {
  const authors = sightings.map(({ message }) => message.author);
  const lists = ({ mutedPeople, trustedPeople }: Settings) => ({
    mutedPeople: withIds(mutedPeople, authors, source.site.id),
    trustedPeople: withIds(trustedPeople, authors, source.site.id),
  });
  const before = await currentSettings();
  const after = { ...before, ...lists(before) };
  const isNews =
    after.mutedPeople !== before.mutedPeople || after.trustedPeople !== before.trustedPeople;
  if (isNews && !source.isPrivate) await changeSettings(lists);
  return after;
}
