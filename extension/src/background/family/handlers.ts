/** Answers the Family page and the Send button. */

import type { Entry } from "../../domain/entry";
import { getEntry } from "../../record/entries";
import { hasDataConsent } from "../../sharing/data-consent";
import { shareByHand, sharedReport, takeBack } from "../../sharing/outbox";
import { begin, chooseLevel, end, forget, requireUnpaired } from "../../sharing/pairings";
import { accept, lookUp } from "../../sharing/protocol/handshake";
import type { FamilyRequests } from "../../sharing/requests";
import { reportOf } from "../../sharing/shared-report";
import { livePairing, pairingOf, type Sharing, withPairing } from "../../sharing/state";
import { changeSharing, currentSharing } from "../../sharing/store";
import { tryAddress } from "../../sharing/sync";
import { currentSource, installedModel } from "../../sharing/updates/installed";
import type { Handlers } from "../router";
import { deliverNow } from "./courier";
import { checkForUpdate, follow, followPairedServer, moveSource, stopFollowing } from "./following";

export const familyRequests: Handlers<FamilyRequests> = {
  async family() {
    const { pairings, items } = await currentSharing();
    const update = await installedModel();
    return {
      pairings: pairings.map(({ deviceKey: _, ...pairing }) => pairing),
      items: items.filter((item) => item.status !== "cancelled"),
      source: await currentSource(),
      installed: update && { ...update, sites: undefined, replaced: undefined },
    };
  },

  lookUpPairing: ({ link }) => lookUp(link),

  async pair({ link, terms }) {
    requireUnpaired(await currentSharing());
    if (!(await hasDataConsent())) throw new Error("Firefox has not been allowed to share data.");
    const agreement = { ...(await accept(link, terms)), ...terms, address: link.address };
    await changeAndDeliver((sharing) => begin(sharing, agreement));
    await followPairedServer(link.address, agreement.updateKey);
    void checkForUpdate();
  },

  chooseLevel: ({ deviceId, level }) =>
    changeAndDeliver((sharing) => chooseLevel(sharing, deviceId, level)),

  allowTraining: ({ deviceId, training }) =>
    changeAndDeliver((sharing) => withPairing(sharing, deviceId, { training })),

  async changeAddress({ deviceId, address }) {
    await tryAddress(deviceId, address);
    void deliverNow();
    await moveSource(pairingOf(await currentSharing(), deviceId).updateKey, address);
  },

  dismissNews: ({ deviceId }) =>
    changeAndDeliver((sharing) => withPairing(sharing, deviceId, { news: null })),

  checkPairing: ({ deviceId }) =>
    changeAndDeliver((sharing) => withPairing(sharing, deviceId, { isContactDue: true })),

  unpair: ({ deviceId }) => changeAndDeliver((sharing) => end(sharing, deviceId, "child")),

  forgetPairing: ({ deviceId }) => changeAndDeliver((sharing) => forget(sharing, deviceId)),

  async draft({ entryId }) {
    const sharing = await currentSharing();
    const pairing = livePairing(sharing);
    if (!pairing) throw new Error("This browser is not paired.");
    return {
      report: reportOf(await requireEntry(entryId), "by_child"),
      audience: pairing.audience,
      status: sharedReport(sharing, pairing, entryId)?.status ?? null,
    };
  },

  async send({ entryId, message }) {
    const entry = await requireEntry(entryId);
    await changeAndDeliver((sharing) => shareByHand(sharing, entry, message.trim()));
  },

  takeBack({ ids }) {
    const meant = new Set(ids);
    return changeAndDeliver((sharing) => takeBack(sharing, (item) => meant.has(item.id)));
  },

  deliverNow,

  async follow({ link }) {
    await follow(link);
    await checkForUpdate();
  },

  checkForUpdate,
  stopFollowing,
};

/** A choice holds from the moment it is stored. It never waits for the server. */
async function changeAndDeliver(change: (sharing: Sharing) => Sharing): Promise<void> {
  await changeSharing(change);
  void deliverNow();
}

async function requireEntry(id: string): Promise<Entry> {
  const entry = await getEntry(id);
  if (!entry) throw new Error("That post is no longer in your record.");
  return entry;
}
