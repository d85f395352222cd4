/** "This is fine" and "Cover this": remembered for the post itself, and learnt for similar ones. */

import type { Choice } from "../domain/decide";
import type { Engine } from "../engine";
import { serial } from "../platform/serial";
import { sealedDocument } from "../record/vault";
import { type Lesson, learnTaste, type Taste } from "./learning/taste";

const MAX_CORRECTIONS = 1000;

/** The text is kept so that it can be learnt again for a new model, whose features differ. */
interface Correction extends Lesson {
  identity: string;
}

interface Learnt {
  /** The hashes of the bundle that it was learnt with. */
  files: string;
  taste: Taste;
}

const storedCorrections = sealedDocument<Correction[]>("corrections");
/** Only saves learning it again at every wake. */
const storedLearnt = sealedDocument<Learnt>("learnt");
const inTurn = serial();
let cached: Correction[] | undefined;
let learnt: Learnt | null = null;

async function corrections(): Promise<Correction[]> {
  cached ??= (await storedCorrections.read()) ?? [];
  return cached;
}

async function replaceCorrections(all: Correction[]): Promise<void> {
  await storedLearnt.remove();
  await storedCorrections.write(all);
  [cached, learnt] = [all, null];
}

export function addCorrection(correction: Correction): Promise<void> {
  return inTurn(async () => {
    const others = (await corrections()).filter(({ identity }) => identity !== correction.identity);
    await replaceCorrections([...others, correction].slice(-MAX_CORRECTIONS));
  });
}

export function forgetCorrections(): Promise<void> {
  return inTurn(() => replaceCorrections([]));
}

export async function correctionCount(): Promise<number> {
  return (await inTurn(corrections)).length;
}

/** By post identity. */
export async function storedChoices(): Promise<Map<string, Choice>> {
  return new Map((await inTurn(corrections)).map(({ identity, choice }) => [identity, choice]));
}

/** Null until there is something to learn from. */
export function currentTaste(engine: Engine): Promise<Taste | null> {
  return inTurn(async () => {
    const lessons = await corrections();
    if (lessons.length === 0) return null;
    const files = JSON.stringify(engine.manifest.files);
    learnt ??= await storedLearnt.read();
    if (learnt?.files !== files) {
      learnt = { files, taste: await learnTaste(lessons, engine) };
      await storedLearnt.write(learnt);
    }
    return learnt.taste;
  });
}
