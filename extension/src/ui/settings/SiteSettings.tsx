import { browser } from "wxt/browser";
import type { Settings } from "../../domain/settings";
import type { Site } from "../../platform/app-api";
import { addSite, removeSite } from "../add-site";
import { Switch } from "../controls";
import { changeSettings, useLoaded } from "../hooks";
import { toggled } from "../lists";
import { ListEditor } from "./Lists";

const loadAccess = () => browser.permissions.getAll();

export function SiteSettings({ settings, sites }: { settings: Settings; sites: Site[] }) {
  const { value: access, reload } = useLoaded(loadAccess);
  const describe = (host: string) => {
    const isAllowed = access?.origins?.some((origin) => origin.endsWith(`://${host}/*`)) ?? true;
    if (!isAllowed) return `${host} (not allowed: add it again)`;
    return settings.sitesOff.includes(host) ? `${host} (switched off)` : host;
  };
  return (
    <section class="card">
      <h2>Sites</h2>
      <div class="columns">
        {sites.map(({ id, name }) => (
          <Switch
            key={id}
            checked={!settings.sitesOff.includes(id)}
            onChange={(isOn) => changeSettings({ sitesOff: toggled(settings.sitesOff, id, !isOn) })}
          >
            {name}
          </Switch>
        ))}
      </div>
      <h3>Other sites</h3>
      <p class="soft">
        Your browser will ask you to allow each one. Feedveil may not be able to tell who wrote what
        there.
      </p>
      <ListEditor
        label="Address of another site"
        items={settings.addedSites}
        describe={describe}
        onAdd={async (address) => addSite(hostIn(address), settings).finally(reload)}
        onRemove={(host) => removeSite(host, settings)}
      />
    </section>
  );
}

function hostIn(address: string): string {
  const host = URL.parse(address.includes("://") ? address : `https://${address}`)?.hostname;
  if (host && /^[a-z0-9.-]+$/.test(host)) return host;
  throw new Error("Type the site's address, such as forum.example.org.");
}
