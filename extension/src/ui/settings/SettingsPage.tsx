import { CATEGORIES, CATEGORY_IDS, GRAVE_CATEGORIES } from "../../domain/categories";
import { isRunning, type Settings } from "../../domain/settings";
import { askBackground } from "../../platform/app-api";
import { ConfirmButton, Problem, Switch } from "../controls";
import { changeSettings, useLoaded, useSettings } from "../hooks";
import { toggled } from "../lists";
import { StrictnessPicker } from "../StrictnessPicker";
import { counted } from "../words";
import { PeopleList, WordList } from "./Lists";
import { PinSettings } from "./PinSettings";
import { SiteSettings } from "./SiteSettings";

const loadSites = () => askBackground("sites");
const loadCorrectionCount = () => askBackground("correctionCount");

export function SettingsPage() {
  const settings = useSettings();
  const sites = useLoaded(loadSites).value ?? [];
  if (!settings) return null;
  return (
    <>
      <h1>Settings</h1>
      <Coverage settings={settings} />
      <section class="card">
        <h2>Muted words and emoji</h2>
        <p class="soft">Posts with these are covered. Muting “rat” leaves “grateful” alone.</p>
        <WordList settings={settings} list="mutedWords" label="Word, phrase or emoji to mute" />
      </section>
      <section class="card">
        <h2>Hidden people</h2>
        <p class="soft">All that they write is covered. They are not told.</p>
        <PeopleList settings={settings} sites={sites} list="mutedPeople" label="Username to hide" />
      </section>
      <section class="card">
        <h2>Trusted friends</h2>
        <p class="soft">Their banter is left alone. Anything urgent from them is still covered.</p>
        <PeopleList
          settings={settings}
          sites={sites}
          list="trustedPeople"
          label="Username to trust"
        />
      </section>
      <section class="card">
        <h2>Your usernames</h2>
        <p class="soft">
          Some sites don't show who you are. With your usernames, Feedveil can leave your own
          messages alone and tell when a post is about you.
        </p>
        <WordList settings={settings} list="ownNames" label="A username of yours" />
      </section>
      <SiteSettings settings={settings} sites={sites} />
      <Learning />
      <PinSettings />
    </>
  );
}

function Coverage({ settings }: { settings: Settings }) {
  return (
    <section class="card">
      <h2>What gets covered</h2>
      <Switch
        checked={isRunning(settings)}
        onChange={(enabled) => changeSettings({ enabled, pausedUntil: 0 })}
      >
        <b>Cover bullying</b>
      </Switch>
      <StrictnessPicker value={settings.strictness} />
      {CATEGORY_IDS.filter((category) => !GRAVE_CATEGORIES.includes(category)).map((category) => (
        <Switch
          key={category}
          checked={!settings.categoriesOff.includes(category)}
          onChange={(isOn) =>
            changeSettings({ categoriesOff: toggled(settings.categoriesOff, category, !isOn) })
          }
        >
          {CATEGORIES[category].name}
        </Switch>
      ))}
      <p class="soft">
        Threats, blackmail and messages that urge self-harm are always covered and labelled.
      </p>
    </section>
  );
}

function Learning() {
  const { value: count = 0, error, reload } = useLoaded(loadCorrectionCount);
  return (
    <section class="card">
      <h2>What it has learnt from you</h2>
      <p class="soft">
        When you choose “This is fine” or “Cover this”, similar posts follow. It never goes easier
        on anything urgent.
      </p>
      <div class="row">
        <span class="grow" role="status">
          {counted(count, "correction")} so far
        </span>
        <ConfirmButton
          label="Start again"
          question="Forget all your corrections?"
          consequence="Feedveil will go back to how it judged posts when it was new."
          answer="Forget them"
          disabled={count === 0}
          onConfirm={() => askBackground("forgetCorrections").finally(reload)}
        />
      </div>
      <Problem error={error} />
    </section>
  );
}
