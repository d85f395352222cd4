import { useEffect } from "preact/hooks";
import { browser } from "wxt/browser";
import { HIDE_ALL_MINUTES, isRunning, minutesFromNow, type Settings } from "../../domain/settings";
import { askBackground } from "../../platform/app-api";
import type { Notice } from "../../platform/page-api";
import { Problem, Switch } from "../controls";
import { changeSettings, useLoaded, useSettings } from "../hooks";
import { PairedSign } from "../PairedSign";
import { StrictnessPicker } from "../StrictnessPicker";
import { type State, stateOf, type Tab } from "./popup-state";
import { SiteControls } from "./SiteControls";
import { useTab } from "./use-tab";

const PAUSE_MINUTES = 60;
const LOOK_AGAIN_MS = 2000;
const CHECKING: State = { tone: "calm", title: "Checking…", detail: "This takes a moment." };

const look = () => Promise.all([askBackground("health"), isLocked()]);

async function isLocked(): Promise<boolean> {
  const { hasPin, openUntil } = await askBackground("lockState");
  return hasPin && openUntil <= Date.now();
}

/** On Android a link's new tab would open unseen, behind the popup. */
function openInTab(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  if (!link) return;
  event.preventDefault();
  void browser.tabs.create({ url: link.href }).then(() => window.close());
}

export function Popup() {
  const settings = useSettings();
  const tab = useTab();
  const { value: [health, locked = false] = [], error, reload } = useLoaded(look);
  useEffect(() => {
    const timer = setInterval(reload, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [reload]);
  if (!settings) return null;

  const state = health && tab !== undefined ? stateOf(settings, health, tab) : CHECKING;
  return (
    <main class="stack" onClickCapture={openInTab}>
      <Switch
        checked={settings.enabled}
        disabled={locked && settings.enabled}
        onChange={(enabled) => changeSettings({ enabled, pausedUntil: 0 })}
      >
        <h1 class="brand">
          <img src="/icon.svg" alt="" width="28" height="28" />
          Feedveil
        </h1>
      </Switch>
      <div class={`notice ${state.tone}`} role="status">
        <h2>{state.title}</h2>
        <p>{state.detail}</p>
      </div>
      <Problem error={error && `You may not be protected. ${error}`} />
      <Problem
        error={
          health?.logFailure && `A post could not be added to your record: ${health.logFailure}`
        }
      />
      <PairedSign />
      {settings.enabled && (
        <>
          {tab && <SiteControls tab={tab} settings={settings} locked={locked} />}
          {locked ? (
            <p class="soft">
              Your PIN locks the settings. <a href="/app.html#settings">Enter it</a> to change them
              or to pause.
            </p>
          ) : (
            <StrictnessPicker value={settings.strictness} />
          )}
          <QuickActions tab={tab ?? null} settings={settings} locked={locked} />
        </>
      )}
      <nav aria-label="More">
        <a href="/app.html#record">My record</a>
        <a href="/app.html#settings">Settings</a>
        <a href="/app.html#help">Get help</a>
      </nav>
    </main>
  );
}

interface Controls {
  settings: Settings;
  /** Without the PIN, the background takes only changes that protect more. */
  locked: boolean;
}

function QuickActions({ tab, settings, locked }: Controls & { tab: Tab | null }) {
  if (!isRunning(settings)) {
    return (
      <button type="button" class="primary" onClick={() => changeSettings({ pausedUntil: 0 })}>
        Resume now
      </button>
    );
  }
  const isHidingAll = settings.hideAllUntil > Date.now();
  const hideAllUntil = () => (isHidingAll ? 0 : minutesFromNow(HIDE_ALL_MINUTES));
  const pickPost = (tabId: number) =>
    browser.tabs.sendMessage<Notice>(tabId, { notice: "pick" }).finally(() => window.close());
  return (
    <div class="actions">
      <button type="button" onClick={() => changeSettings({ hideAllUntil: hideAllUntil() })}>
        {isHidingAll ? "Bring comments back" : `Hide all comments for ${HIDE_ALL_MINUTES} minutes`}
      </button>
      {tab?.frames.some(({ state }) => state === "on") && (
        <button type="button" onClick={() => pickPost(tab.id)}>
          Cover or save a post
        </button>
      )}
      <button
        type="button"
        disabled={locked}
        onClick={() => changeSettings({ pausedUntil: minutesFromNow(PAUSE_MINUTES) })}
      >
        Pause for an hour
      </button>
    </div>
  );
}
