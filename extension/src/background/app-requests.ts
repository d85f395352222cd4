/** Answers the popup and the extension's other pages. */

import { messageOf } from "../domain/errors";
import { onlyProtectsMore } from "../domain/settings";
import { assessEach } from "../engine/assess";
import type { LockedRequests, OpenRequests } from "../platform/app-api";
import { forgetReportDraft } from "../platform/report-draft";
import { currentCorrections, forgetCorrections, undoCorrection } from "../record/correction-store";
import {
  changeEntry,
  deleteEntries,
  eraseRecord,
  getPicture,
  listEntries,
  restoreEntries,
} from "../record/entries";
import { entriesAfter, latestEntries } from "../record/parts";
import {
  forgetPin,
  lock,
  lockState,
  removePin,
  requireUnlocked,
  setPin,
  stayUnlocked,
  unlock,
} from "../record/pin";
import { askForSites, removeSite } from "./added-sites";
import { expireSoon } from "./expiry";
import { forgetSharedPosts } from "./family";
import { importEntries } from "./importing";
import { withEngine } from "./model";
import { logFailure } from "./review";
import type { Handlers } from "./router";
import { changeSettings, currentSettings } from "./settings-store";
import { knownSites, siteOf } from "./sites";
import { refreshTabs } from "./tabs";

export const openRequests: Handlers<OpenRequests> = {
  async health() {
    const model = await withEngine(async (engine) => {
      // An insult, so that the second look is tried too.
      await Promise.all(assessEach(engine, ["you idiot"], { strictness: "balanced" }));
      return { modelVersion: engine.manifest.version, failure: null };
    }).catch((error) => ({ modelVersion: null, failure: messageOf(error) }));
    return { ...model, logFailure: await logFailure.getValue() };
  },
  siteOf: ({ host }) => siteOf(host),
  sites: knownSites,
  askForSites: ({ hosts }) => askForSites(hosts),
  async changeSettings(change) {
    if (!onlyProtectsMore(await currentSettings(), change)) await requireUnlocked();
    await changeSettings(() => ({
      ...(change.strictness && { isStrictnessChosen: true }),
      ...change,
    }));
  },
  async assess({ texts, senders }) {
    const { strictness } = await currentSettings();
    return Promise.all(
      await withEngine(async (engine) => assessEach(engine, texts, { strictness, senders })),
    );
  },
  lockState,
  lock,
  unlock: ({ pin }, { tab }) => unlock(pin, tab?.id),
  async forgetPin() {
    await eraseRecord();
    await forgetReportDraft();
    await forgetCorrections();
    await forgetSharedPosts();
    await changeSettings(() => ({
      mutedWords: [],
      mutedPeople: [],
      trustedPeople: [],
      ownNames: [],
    }));
    await forgetPin();
    await refreshTabs();
  },
};

export const lockedRequests: Handlers<LockedRequests> = {
  stayUnlocked,
  entries: listEntries,
  entriesAfter: ({ id }) => entriesAfter(id),
  latestEntries,
  changeEntry: ({ id, change }) => changeEntry(id, change),
  deleteEntries: ({ ids }) => deleteEntries(ids).then(expireSoon),
  restoreEntries: ({ ids }) => restoreEntries(ids),
  importEntries: ({ imports, picture }) => importEntries(imports, picture),
  picture: ({ id }) => getPicture(id),
  corrections: async () => (await currentCorrections()).all.toReversed(),
  undoCorrection: ({ key }) => undoCorrection(key).then(refreshTabs),
  forgetCorrections: () => forgetCorrections().then(refreshTabs),
  removeSite: ({ host }) => removeSite(host),
  setPin: ({ pin }, { tab }) => setPin(pin, tab?.id),
  removePin,
};
