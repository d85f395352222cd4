/** "This is fine" and "Cover this": remembered for the post itself, and learnt for similar ones. */

import type { Engine, Scored } from "../engine";
import { sealedDocument } from "../log/vault";
import type { Choice } from "../policy/decide";
import { serial } from "../serial";

const MAX_CORRECTIONS = 1000;

interface Correction {
  identity: string;
  /** Kept so that the layer can be learnt again for a new model, whose features differ. */
  text: string;
  choice: Choice;
}

const stored = sealedDocument<Correction[]>("corrections");
const inTurn = serial();
let cached: Correction[] | undefined;

async function corrections(): Promise<Correction[]> {
  cached ??= (await stored.read()) ?? [];
  return cached;
}

export function addCorrection(correction: Correction): Promise<void> {
  return inTurn(async () => {
    const others = (await corrections()).filter(({ identity }) => identity !== correction.identity);
    const all = [...others, correction].slice(-MAX_CORRECTIONS);
    await stored.write(all);
    cached = all;
  });
}

export function forgetCorrections(): Promise<void> {
  return inTurn(async () => {
    await stored.remove();
    cached = [];
  });
}

export async function correctionCount(): Promise<number> {
  return (await corrections()).length;
}

export interface Lessons {
  /** By post identity. */
  choices: Map<string, Choice>;
  personalScore(scored: Scored): number;
}

export async function lessons(_engine: Engine): Promise<Lessons> {
  // A store that cannot be read must not take the model down with it.
  const all = await corrections().catch(() => []);
  return {
    choices: new Map(all.map(({ identity, choice }) => [identity, choice])),
    personalScore: ({ score }) => score,
  };
}
