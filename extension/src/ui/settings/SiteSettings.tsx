import { useState } from "preact/hooks";
import type { Settings } from "../../domain/settings";
import { hostIn, type Site, siteFor } from "../../domain/sites/site";
import { askBackground } from "../../platform/app-api";
import { Problem, Switch } from "../controls";
import { changeSettings, useAttempt } from "../hooks";
import { toggled } from "../lists";
import { addSites } from "../sites/add-sites";
import { type SiteState, useSiteStates } from "../sites/use-sites";
import { ListEditor } from "./Lists";

interface Props {
  sites: Site[];
  settings: Settings;
}

const NOTES: Partial<Record<SiteState, string>> = {
  off: " (switched off: add it again to switch it on)",
  withheld: " (not allowed by your browser: add it again)",
};

export function SiteSettings({ settings, sites }: Props) {
  const ofKind = (kind: Site["kind"]) => sites.filter((site) => site.kind === kind);
  return (
    <section class="card">
      <h2>Sites</h2>
      <SiteSwitches sites={ofKind("built-in")} settings={settings} />
      <h3>More sites</h3>
      <p class="soft">These are off until you choose them. Your browser asks you to allow each.</p>
      <SiteSwitches sites={ofKind("offered")} settings={settings} />
      <h3>Any other site</h3>
      <p class="soft">Feedveil checks all the text there, but may not know who wrote what.</p>
      <OtherSites sites={sites} settings={settings} />
    </section>
  );
}

function SiteSwitches({ sites, settings }: Props) {
  const stateOf = useSiteStates(sites, settings);
  const { error, attempt } = useAttempt();
  const switchOff = ({ id, kind, hosts: [host = ""] }: Site) =>
    kind === "built-in"
      ? changeSettings({ sitesOff: toggled(settings.sitesOff, id, true) })
      : askBackground("removeSite", { host });
  // A switch moves as it is pressed. Only drawing it again puts it back after a refusal.
  const [, redraw] = useState({});
  const flip = (site: Site, isOn: boolean) =>
    (isOn ? addSites(site) : switchOff(site)).catch((refusal) => {
      redraw({});
      throw refusal;
    });
  return (
    <>
      <div class="columns">
        {sites.map((site) => (
          <Switch
            key={site.id}
            checked={stateOf(site) === "on"}
            onChange={(isOn) => attempt(() => flip(site, isOn))}
          >
            {site.name}
            {stateOf(site) === "withheld" && " (not allowed by your browser)"}
          </Switch>
        ))}
      </div>
      <Problem error={error} />
    </>
  );
}

function OtherSites({ sites, settings }: Props) {
  const byId = new Map(
    settings.addedSites.map((host) => siteFor(sites, host)).map((s) => [s.id, s]),
  );
  const others = [...byId.values()].filter(({ kind }) => kind === "other");
  const stateOf = useSiteStates(others, settings);
  const add = async (address: string) => {
    const host = hostIn(address);
    if (!host) throw new Error("Type the site's address, such as forum.example.org.");
    await addSites(siteFor(sites, host));
  };
  return (
    <ListEditor
      label="Address of another site"
      items={others}
      describe={(site) => site.id + (NOTES[stateOf(site)] ?? "")}
      onAdd={add}
      onRemove={({ id }) => askBackground("removeSite", { host: id })}
    />
  );
}
