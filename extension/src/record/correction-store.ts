/** Keeps the user's corrections, encrypted, and the record in step with them. */

import { type Correction, Corrections } from "../domain/corrections";
import {
  type FormerCorrection,
  formerIdentity,
  messageOfCorrection,
} from "../domain/former-entries";
import { serial } from "../platform/serial";
import { changeEntry, getEntry, setAside } from "./entries";
import { isLocked } from "./pin";
import { sealedDocument } from "./vault";

const MAX_CORRECTIONS = 1000;

const stored = sealedDocument<(Correction | FormerCorrection)[]>("corrections");
/** What the first release derived from the corrections. */
const formerlyLearnt = sealedDocument("learnt");
const inTurn = serial();
let cached: Corrections | undefined;

async function load(): Promise<Corrections> {
  cached ??= new Corrections(((await stored.read()) ?? []).map(migrated));
  return cached;
}

function migrated(correction: Correction | FormerCorrection): Correction {
  if ("key" in correction) return correction;
  const message = messageOfCorrection(correction);
  const { choice } = correction;
  return { key: formerIdentity(message), choice, message, category: null, entryId: null };
}

/** Replaces the corrections that `isDropped` picks, and puts back what they had set aside. */
function replace(isDropped: (correction: Correction) => boolean, added?: Correction) {
  return inTurn(async () => {
    const { all } = await load();
    // In this order, an interruption leaves an entry in the record and never out of it.
    for (const dropped of all.filter(isDropped)) await applyToEntry(dropped, false);
    const kept = all.filter((correction) => !isDropped(correction));
    const next = [...kept, ...(added ? [added] : [])].slice(-MAX_CORRECTIONS);
    await stored.write(next);
    cached = new Corrections(next);
    await formerlyLearnt.remove();
    if (added) await applyToEntry(added, true);
  });
}

async function applyToEntry({ entryId, statedCategory }: Correction, holds: boolean) {
  if (!entryId) return;
  if (!statedCategory) return setAside(entryId, holds);
  if (!(await getEntry(entryId)) || (await isLocked())) return;
  await changeEntry(entryId, { statedCategory: holds ? statedCategory : null });
}

export async function currentCorrections(): Promise<Corrections> {
  return cached ?? inTurn(load);
}

export function addCorrection(correction: Correction): Promise<void> {
  return replace(({ key }) => key === correction.key, correction);
}

export function undoCorrection(key: string): Promise<void> {
  return replace((correction) => correction.key === key);
}

export function forgetCorrections(): Promise<void> {
  return replace(() => true);
}
