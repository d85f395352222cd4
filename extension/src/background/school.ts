/** Applies what a school has set in the browser's policies. The user's own choices come first. */

import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import type { Strictness } from "../domain/assessment";
import { messageOf } from "../domain/errors";
import { readSchoolSetup } from "../domain/school-setup";
import { serial } from "../platform/serial";
import { schoolSetup } from "../platform/stored-school-setup";
import { readFollowLink } from "../sharing/protocol/links";
import { currentSource } from "../sharing/updates/installed";
import { addAllowedSites } from "./added-sites";
import { checkForUpdate, follow, stopFollowing } from "./family/following";
import { changeSettings, currentSettings } from "./settings-store";

const RETRY_ALARM = "school-setup";
const RETRY_MINUTES = 30;

/** Kept so that a link is followed once, and "Stop updates" holds. */
const followedLink = storage.defineItem<string>("local:schoolUpdateLink");
const inTurn = serial();

export function listenForSchoolSetup(): void {
  browser.storage.onChanged.addListener((_, area) => area === "managed" && applySchoolSetup());
  browser.alarms.onAlarm.addListener(({ name }) => name === RETRY_ALARM && applySchoolSetup());
}

export function applySchoolSetup(): Promise<void> {
  return inTurn(async () => {
    // Android has no policies, and Firefox rejects when there is none for us.
    const setup = readSchoolSetup((await browser.storage.managed?.get().catch(() => ({}))) ?? {});
    await schoolSetup.setValue(setup);
    await setDefaultStrictness(setup.defaultStrictness);
    await addAllowedSites();
    try {
      await followSchool(setup.updateLink ?? null);
    } catch (error) {
      const problem = `updateLink could not be followed yet. ${messageOf(error)}`;
      await schoolSetup.setValue({ ...setup, problems: [...setup.problems, problem] });
      await browser.alarms.create(RETRY_ALARM, { delayInMinutes: RETRY_MINUTES });
    }
  });
}

async function setDefaultStrictness(strictness: Strictness = "balanced"): Promise<void> {
  const settings = await currentSettings();
  if (settings.isStrictnessChosen || settings.strictness === strictness) return;
  await changeSettings((now) => (now.isStrictnessChosen ? {} : { strictness }));
}

async function followSchool(link: string | null): Promise<void> {
  const before = await followedLink.getValue();
  if (link === before) return;
  const source = await currentSource();
  const isSchools =
    before && !source?.isFromPairing && source?.address === readFollowLink(before).address;
  // A server that the user paired with or chose keeps its place.
  if (link && source && !isSchools) return;
  if (link) await follow(readFollowLink(link));
  else if (isSchools) await stopFollowing();
  await followedLink.setValue(link);
  void checkForUpdate();
}
