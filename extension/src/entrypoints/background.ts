import { browser } from "wxt/browser";
import { defineBackground } from "wxt/utils/define-background";
import { addAllowedSites } from "../background/added-sites";
import { lockedRequests, openRequests } from "../background/app-requests";
import { paintBadge } from "../background/badge";
import { listenForExpiry, startExpiry } from "../background/expiry";
import { resumeFamily, startFamily } from "../background/family";
import { onFirstWake } from "../background/first-wake";
import { syncContentScripts } from "../background/injection";
import { warmEngine } from "../background/model";
import { pageRequests } from "../background/page-requests";
import { forgetWhenPrivateWindowsClose } from "../background/private-windows";
import { serve, startRouter } from "../background/router";
import { applySchoolSetup, listenForSchoolSetup } from "../background/school";
import { watchSettings } from "../background/settings-store";
import { listenForShortcuts } from "../background/shortcuts";
import { openAppPage, refreshTabs } from "../background/tabs";
import { pairedSign } from "../platform/paired-sign";
import { lockWhenItsTabCloses } from "../record/pin";

export default defineBackground({
  // As a module, so that the wasm stays a file instead of being inlined.
  type: "module",

  // Runs at every wake. A listener wakes the worker only if it is added here, before any await.
  main() {
    startFamily();
    serve("content-scripts", pageRequests);
    serve("own-pages", openRequests);
    serve("own-pages-unlocked", lockedRequests);
    startRouter();
    listenForShortcuts();
    forgetWhenPrivateWindowsClose();
    lockWhenItsTabCloses();

    watchSettings(() => void Promise.all([refreshTabs(), paintBadge(), syncContentScripts()]));
    pairedSign.watch(paintBadge);
    browser.permissions.onAdded.addListener(() => addAllowedSites().then(syncContentScripts));
    browser.permissions.onRemoved.addListener(syncContentScripts);
    listenForSchoolSetup();
    listenForExpiry();
    browser.runtime.onInstalled.addListener(({ reason }) => {
      if (reason === "install") void openAppPage("welcome");
    });

    onFirstWake(async () => {
      warmEngine();
      // Chromium lets content scripts at the settings unless told not to; older ones refuse this.
      browser.storage.local.setAccessLevel?.({ accessLevel: "TRUSTED_CONTEXTS" }).catch(() => {});
      await startExpiry();
      await Promise.all([paintBadge(), syncContentScripts(), applySchoolSetup(), resumeFamily()]);
    });
  },
});
