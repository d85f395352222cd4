/** The import as a page of the extension, where it feeds My record. */

import { completeSettings } from "../../domain/settings";
import { grouped } from "../../evidence/grouping";
import { packagedBundle } from "../../imports/scoring";
import type { Chosen } from "../../imports/selection";
import { askBackground, MAX_IMPORTS_PER_REQUEST } from "../../platform/app-api";
import { storedSettings } from "../../platform/stored-settings";
import { installedBundle } from "../../sharing/updates/installed";
import { Problem } from "../controls";
import { useLoaded } from "../hooks";
import { counted } from "../words";
import { forget, useFlow, work } from "./flow";
import { PhoneFlow } from "./PhoneFlow";

let lastErasure: number | null = null;

/** "I forgot my PIN" opens the lock for anyone, so an import that was under way goes too. */
async function forgetIfErased(): Promise<true> {
  const { erasedAt } = await askBackground("lockState");
  if (erasedAt !== lastErasure) forget();
  lastErasure = erasedAt;
  return true;
}

export function AddFromPhone() {
  const { outcome } = useFlow();
  const { value: isReady, error } = useLoaded(forgetIfErased);
  if (!isReady) return <Problem error={error} />;
  return (
    <PhoneFlow loadModel={loadModel} Keep={AddToRecord} finishLabel="Keep or report them">
      <h1>Add from my phone</h1>
      <p>
        Bring in a chat or screenshots from a phone app. They are read on this device, only what you
        choose is kept, and nothing is shared unless you send it.
      </p>
      {outcome && <a href="#record">Open My record</a>}
    </PhoneFlow>
  );
}

async function loadModel() {
  const { strictness } = completeSettings(await storedSettings.getValue());
  const update = await installedBundle().catch(() => null);
  return { strictness, bundle: update ?? (await packagedBundle()) };
}

function AddToRecord({ chosen }: { chosen: Chosen[] }) {
  return (
    <section class="card">
      <h2>Keep them</h2>
      <p>They are saved in your record, encrypted. The rest of the chat is then forgotten.</p>
      <div class="row">
        <button type="button" class="primary" onClick={() => addToRecord(chosen)}>
          Add to My record
        </button>
      </div>
    </section>
  );
}

function addToRecord(chosen: Chosen[]) {
  return work("Adding to your record…", async ({ signal, onProgress }) => {
    let [done, added] = [0, 0];
    for (const group of grouped(chosen, ({ picture }) => picture ?? "")) {
      for (let start = 0; start < group.length; start += MAX_IMPORTS_PER_REQUEST) {
        signal.throwIfAborted();
        const batch = group.slice(start, start + MAX_IMPORTS_PER_REQUEST);
        const imports = batch.map(({ picture: _, ...kept }) => kept);
        const { picture } = group[0];
        added += (await askBackground("importEntries", { imports, picture })).added;
        done += batch.length;
        onProgress(done / chosen.length);
      }
    }
    const known = done > added ? ` It already had ${counted(done - added, "message")}.` : "";
    forget(`Added ${counted(added, "message")} to your record.${known}`);
    return {};
  });
}
