import { useState } from "preact/hooks";
import type { Source } from "../../sharing/family-database";
import { readFollowLink } from "../../sharing/protocol/links";
import { askFamily, type FamilyView } from "../../sharing/requests";
import { ConfirmButton, Problem } from "../controls";
import { useAttempt } from "../hooks";
import { dayAndTime } from "../words";
import { Form, TextField } from "./forms";
import { knock } from "./local-network";

export function Updates({ source, installed }: Pick<FamilyView, "source" | "installed">) {
  return (
    <section class="card">
      <h2>Model updates</h2>
      <p>
        {installed
          ? `You have the model ${installed.model}, which arrived ${dayAndTime(installed.installedAt)}.`
          : "You have the model that came with Feedveil."}
      </p>
      {source && <Following source={source} />}
      <Follow summary={source ? "Follow another server or address" : "Follow a server's updates"} />
    </section>
  );
}

function Following({ source: { address, checkedAt, problem } }: { source: Source }) {
  const { error, attempt } = useAttempt();
  return (
    <>
      <p>
        Updates come from {new URL(address).host}.{" "}
        {checkedAt && `Last checked ${dayAndTime(checkedAt)}.`}
      </p>
      {problem && (
        <p class="notice warm" role="status">
          {problem} Feedveil kept the model that it has.
        </p>
      )}
      <Problem error={error} />
      <div class="row">
        <button type="button" onClick={() => attempt(() => askFamily("checkForUpdate"))}>
          Check now
        </button>
        <ConfirmButton
          label="Stop updates"
          question="Stop this server's updates?"
          consequence="Feedveil goes back to the model and site rules that it came with. What you share does not change."
          answer="Stop them"
          onConfirm={() => attempt(() => askFamily("stopFollowing"))}
        />
      </div>
    </>
  );
}

function Follow({ summary }: { summary: string }) {
  const [typed, setTyped] = useState("");
  const follow = async () => {
    const link = readFollowLink(typed);
    await knock(link.address);
    await askFamily("follow", { link });
    setTyped("");
  };
  return (
    <details>
      <summary>{summary}</summary>
      <Form action="Follow" onSubmit={follow}>
        <p class="soft">
          A school or a family can offer newer models, and fixes for sites that have changed.
          Following needs no pairing. It shares nothing but your network address.
        </p>
        <TextField label="Update link or address" value={typed} onInput={setTyped} />
      </Form>
    </details>
  );
}
