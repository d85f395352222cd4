/** Answers the popup and the extension's other pages. */

import { messageOf } from "../domain/errors";
import type { Manifest, Scored } from "../engine";
import { verdictFor } from "../engine/verdict";
import type { LockedRequests, OpenRequests, Opinion } from "../platform/app-api";
import { changeEntry, deleteAllEntries, deleteEntries, listEntries } from "../record/entries";
import { lock, lockState, removePin, setPin, stayUnlocked, unlock } from "../record/pin";
import { correctionCount, forgetCorrections } from "./corrections";
import { forgetSharedPosts } from "./family";
import { withEngine } from "./model";
import { logFailure } from "./review";
import type { Handlers } from "./router";
import { changeSettings } from "./settings-store";
import { knownSites, siteOf } from "./sites";
import { refreshTabs } from "./tabs";

export const openRequests: Handlers<OpenRequests> = {
  async health() {
    const model = await withEngine(async (engine) => {
      await engine.score(["hello"]);
      return { modelVersion: engine.manifest.version, failure: null };
    }).catch((error) => ({ modelVersion: null, failure: messageOf(error) }));
    return { ...model, logFailure: await logFailure.getValue() };
  },
  siteOf: ({ host }) => siteOf(host),
  sites: knownSites,
  changeSettings: (change) => changeSettings(() => change),
  check: ({ texts }) =>
    withEngine(async (engine) =>
      (await engine.score(texts)).map((scored) => scored && opinion(scored, engine.manifest)),
    ),
  lockState,
  lock,
  unlock: ({ pin }) => unlock(pin),
  async forgetPin() {
    await deleteAllEntries();
    await forgetCorrections();
    await forgetSharedPosts();
    await changeSettings(() => ({
      mutedWords: [],
      mutedPeople: [],
      trustedPeople: [],
      ownNames: [],
    }));
    await removePin();
  },
};

export const lockedRequests: Handlers<LockedRequests> = {
  stayUnlocked,
  entries: listEntries,
  changeEntry: ({ id, change }) => changeEntry(id, change),
  deleteEntries: ({ ids }) => deleteEntries(ids),
  correctionCount,
  forgetCorrections: () => forgetCorrections().then(refreshTabs),
  setPin: ({ pin }) => setPin(pin),
  removePin,
};

function opinion(scored: Scored, manifest: Manifest): Opinion {
  const { ids, score, scores } = scored;
  const verdicts = {
    relaxed: verdictFor(scored, manifest, "relaxed"),
    balanced: verdictFor(scored, manifest, "balanced"),
    strict: verdictFor(scored, manifest, "strict"),
  };
  return { ids, score, scores, verdicts };
}
