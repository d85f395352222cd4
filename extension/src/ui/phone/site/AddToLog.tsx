/** For the copy that a family's server serves. Nothing else on the site sends anything. */

import { useState } from "preact/hooks";
import { messageOf } from "../../../domain/errors";
import type { Chosen } from "../../../imports/selection";
import { Problem } from "../../controls";
import { counted } from "../../words";

/** The dashboard's link names the child. */
export const CHILD_ID = location.search.match(/^\?child=(\d+)$/)?.[1];

const BATCH = 100;
const CHILD = `../children/${CHILD_ID}`;

interface Destination {
  child: string;
  token: string;
}

export function AddToLog({ chosen }: { chosen: Chosen[] }) {
  const [outcome, setOutcome] = useState<string | null>(null);
  const [isSending, setSending] = useState(false);
  const [error, setError] = useState<string | null>(null);
  if (!CHILD_ID) return null;
  const add = async () => {
    setSending(true);
    setError(null);
    await addToLog(chosen).then(setOutcome, (failure) => setError(messageOf(failure)));
    setSending(false);
  };
  return (
    <section class="card">
      <h2>Add them to the dashboard's log</h2>
      <p>
        This sends the chosen messages to your family's Feedveil, where its adults can read them.
        The export, the pictures and the other messages stay on this device.
      </p>
      <Problem error={error} />
      {outcome ? (
        <p class="notice calm" role="status">
          {outcome} <a href={`${CHILD}/log`}>Open the log</a>
        </p>
      ) : (
        <div class="row">
          <button type="button" class="primary" disabled={isSending} onClick={add}>
            Add {counted(chosen.length, "message")} to the log
          </button>
        </div>
      )}
    </section>
  );
}

async function addToLog(chosen: Chosen[]): Promise<string> {
  const { child, token } = await ask<Destination>();
  let added = 0;
  for (let start = 0; start < chosen.length; start += BATCH) {
    const messages = chosen.slice(start, start + BATCH).map(({ message, assessment, change }) => ({
      message,
      assessment,
      kind: change?.statedCategory ?? null,
    }));
    const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
    const body = JSON.stringify({ messages });
    added += (await ask<{ added: number }>({ method: "POST", headers, body })).added;
  }
  const known = chosen.length - added;
  const rest = known ? ` It already had ${counted(known, "message")}.` : "";
  return `Added ${counted(added, "message")} to ${child}'s log.${rest}`;
}

async function ask<Answer>(request?: RequestInit): Promise<Answer> {
  const response = await fetch(`${CHILD}/phone/messages`, request).catch(() => null);
  if (!response) throw new Error("Your family's Feedveil does not answer. Start it and try again.");
  if (response.redirected) {
    throw new Error("You are signed out. Sign in to the dashboard in another tab, then try again.");
  }
  if (response.ok) return response.json();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  throw new Error(page.querySelector("main p")?.textContent ?? "The messages were not added.");
}
