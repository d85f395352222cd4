import { CATEGORIES, CATEGORY_IDS, GRAVE_CATEGORIES } from "../../domain/categories";
import { isRunning, type Settings } from "../../domain/settings";
import { Switch } from "../controls";
import { changeSettings, useSettings } from "../hooks";
import { toggled } from "../lists";
import { StrictnessPicker } from "../StrictnessPicker";
import { SchoolCard } from "../sites/SiteOffers";
import { useKnownSites } from "../sites/use-sites";
import { CorrectionList } from "./CorrectionList";
import { PeopleList, WordList } from "./Lists";
import { PinSettings } from "./PinSettings";
import { SiteSettings } from "./SiteSettings";

export function SettingsPage() {
  const settings = useSettings();
  const sites = useKnownSites();
  if (!settings || !sites) return null;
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
        <p class="soft">
          Their banter is neither covered nor recorded. Threats, blackmail, sexual harassment and
          urging self-harm still are.
        </p>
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
      <SchoolCard settings={settings} sites={sites} />
      <CorrectionList />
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
        A kind that you switch off is not covered, and is not kept in your record either. Threats,
        blackmail and messages that urge self-harm cannot be switched off.
      </p>
    </section>
  );
}
