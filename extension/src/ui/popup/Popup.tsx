import { useEffect } from "preact/hooks";
import { browser } from "wxt/browser";
import { HIDE_ALL_MINUTES, isRunning, minutesFromNow, type Settings } from "../../domain/settings";
import { askBackground } from "../../platform/app-api";
import type { Notice } from "../../platform/page-api";
import { addSite } from "../add-site";
import { Problem, Switch } from "../controls";
import { changeSettings, useAttempt, useLoaded, useSettings } from "../hooks";
import { toggled } from "../lists";
import { PairedSign } from "../PairedSign";
import { StrictnessPicker } from "../StrictnessPicker";
import { frontTab } from "./front-tab";
import { isProtectable, type State, stateOf, type Tab } from "./popup-state";

const PAUSE_MINUTES = 60;
const LOOK_AGAIN_MS = 700;
const CHECKING: State = { tone: "calm", title: "Checking…", detail: "Starting the model." };

const look = () => Promise.all([askBackground("health"), frontTab(), isLocked()]);

async function isLocked(): Promise<boolean> {
  const { hasPin, openUntil } = await askBackground("lockState");
  return hasPin && openUntil <= Date.now();
}

export function Popup() {
  const settings = useSettings();
  const { value: [health, tab = null, locked = false] = [], error, reload } = useLoaded(look);
  // The page's count follows each switch a moment later.
  useEffect(() => {
    const timer = setInterval(reload, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [reload]);
  if (!settings) return null;

  const state = health ? stateOf(settings, health, tab) : CHECKING;
  return (
    <main class="stack">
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
      <PairedSign target="_blank" />
      {settings.enabled && (
        <>
          {tab && <SiteControl tab={tab} settings={settings} locked={locked} />}
          {locked ? (
            <p class="soft">
              Your PIN locks the settings.{" "}
              <a href="/app.html#settings" target="_blank" rel="noopener">
                Enter it
              </a>{" "}
              to change them or to pause.
            </p>
          ) : (
            <StrictnessPicker value={settings.strictness} />
          )}
          <QuickActions tab={tab} settings={settings} locked={locked} />
        </>
      )}
      <nav aria-label="More">
        <a href="/app.html#record" target="_blank" rel="noopener">
          My record
        </a>
        <a href="/app.html#settings" target="_blank" rel="noopener">
          Settings
        </a>
        <a href="/app.html#help" target="_blank" rel="noopener">
          Get help
        </a>
      </nav>
    </main>
  );
}

interface Controls {
  settings: Settings;
  /** Without the PIN, the background takes only changes that protect more. */
  locked: boolean;
}

function SiteControl({ tab, settings, locked }: Controls & { tab: Tab }) {
  const { error, attempt } = useAttempt();
  const { id, name } = tab.site;
  if (isProtectable(tab, settings)) {
    return (
      <Switch
        checked={!settings.sitesOff.includes(id)}
        disabled={locked && !settings.sitesOff.includes(id)}
        onChange={(isOn) => changeSettings({ sitesOff: toggled(settings.sitesOff, id, !isOn) })}
      >
        Use on {name}
      </Switch>
    );
  }
  return (
    <>
      <button
        type="button"
        class="primary"
        onClick={() => attempt(() => addSite(tab.host, settings))}
      >
        Protect me on {name}
      </button>
      <Problem error={error} />
    </>
  );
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
      {tab?.status && (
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
