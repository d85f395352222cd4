/** Sites that one tap protects: those that Feedveil offers, and those that a school suggests. */

import type { Settings } from "../../domain/settings";
import { type Site, siteFor } from "../../domain/sites/site";
import { schoolSetup } from "../../platform/stored-school-setup";
import { Problem } from "../controls";
import { useAttempt, useStored } from "../hooks";
import { addSites } from "./add-sites";
import { useSiteStates } from "./use-sites";

interface Props {
  sites: Site[];
  settings: Settings;
}

export function SiteOffers({ sites, settings }: Props) {
  const stateOf = useSiteStates(sites, settings);
  const { error, attempt } = useAttempt();
  return (
    <>
      <ul class="plain row">
        {sites.map((site) => {
          const isOn = stateOf(site) === "on";
          return (
            <li key={site.id}>
              {/* It stays a button once added, so that the keyboard keeps its place. */}
              <button
                type="button"
                class={isOn ? "primary" : undefined}
                aria-label={isOn ? `${site.name} is protected` : `Protect ${site.name}`}
                aria-disabled={isOn}
                onClick={() => isOn || attempt(() => addSites(site))}
              >
                {isOn ? "✓" : "+"} {site.name}
              </button>
            </li>
          );
        })}
      </ul>
      <Problem error={error} />
    </>
  );
}

/** Says all that a school has set, so that none of it is a secret. */
export function SchoolCard({ sites, settings }: Props) {
  const setup = useStored(schoolSetup);
  if (!setup) return null;
  const { defaultStrictness, extraSites = [], updateLink, problems } = setup;
  if (!defaultStrictness && !updateLink && extraSites.length + problems.length === 0) return null;
  const suggested = new Map(extraSites.map((host) => siteFor(sites, host)).map((s) => [s.id, s]));
  return (
    <section class="card">
      <h2>Set up by your school</h2>
      <p>Feedveil never tells your school what you read, what you type or what was covered.</p>
      {defaultStrictness && (
        <p class="soft">It starts you on “{defaultStrictness}”. You can change that in Settings.</p>
      )}
      {updateLink && (
        <p class="soft">
          It offers newer models from {URL.parse(updateLink)?.host}, which sees only your network
          address. You can stop them on the Family page.
        </p>
      )}
      {suggested.size > 0 && (
        <>
          <p class="soft">It suggests that you protect these sites too:</p>
          <SiteOffers sites={[...suggested.values()]} settings={settings} />
        </>
      )}
      {problems.map((problem) => (
        <p key={problem} class="notice warm">
          For whoever set this up: {problem}
        </p>
      ))}
    </section>
  );
}
