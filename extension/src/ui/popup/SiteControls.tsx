import type { Settings } from "../../domain/settings";
import type { Site } from "../../domain/sites/site";
import { Problem, Switch } from "../controls";
import { changeSettings, useAttempt } from "../hooks";
import { toggled } from "../lists";
import { addSites } from "../sites/add-sites";
import { isProtectable, type Tab, unprotectedFrames } from "./popup-state";

export function SiteControls(props: { tab: Tab; settings: Settings; locked: boolean }) {
  const { tab, settings, locked } = props;
  const { error, attempt } = useAttempt();
  const { id, name } = tab.site;
  const isOn = !settings.sitesOff.includes(id);
  const protect = (site: Site) => () => attempt(() => addSites(site));
  const frames = unprotectedFrames(tab, settings);
  return (
    <>
      {isProtectable(tab, settings) ? (
        <Switch
          checked={isOn}
          disabled={locked && isOn}
          onChange={() => changeSettings({ sitesOff: toggled(settings.sitesOff, id, isOn) })}
        >
          Use on {name}
        </Switch>
      ) : (
        <button type="button" class="primary" onClick={protect(tab.site)}>
          Protect me on {name}
        </button>
      )}
      {frames.length > 0 && (
        <div class="notice warm actions">
          <p>Part of this page comes from another site. Nothing in that part is covered.</p>
          {frames.map((site) => (
            <button key={site.id} type="button" onClick={protect(site)}>
              Protect me on {site.name}
            </button>
          ))}
        </div>
      )}
      <Problem error={error} />
    </>
  );
}
