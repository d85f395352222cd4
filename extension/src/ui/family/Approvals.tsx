import { askFamily } from "../../sharing/requests";
import type { Item } from "../../sharing/state";
import { Problem } from "../controls";
import { useAttempt } from "../hooks";
import { Paged } from "./Paged";
import { SendButton } from "./SendButton";
import { ReportView } from "./views";

export function Approvals({ items }: { items: Item[] }) {
  const { error, attempt } = useAttempt();
  const held = items
    .filter((item) => item.kind === "report")
    .filter((item) => item.status === "held");
  if (held.length === 0) return null;
  return (
    <section class="card">
      <h2>Waiting for you to decide</h2>
      <p>
        These may be blackmail, sexual or about who you are, or from a site whose rules an update
        changed. They stay on this device unless you send them. For an urgent one, the adults get an
        alert with only the time. If someone is blackmailing or frightening you, don't face it
        alone: <a href="#help">here is who can help</a>.
      </p>
      <Problem error={error} />
      <Paged rows={held.toReversed()}>
        {({ id, entryId, report }) => (
          <li key={id} class="stack">
            <ReportView report={report} />
            <div class="row">
              <SendButton entryId={entryId} />
              <button
                type="button"
                onClick={() => attempt(() => askFamily("takeBack", { ids: [id] }))}
              >
                Keep it private
              </button>
            </div>
          </li>
        )}
      </Paged>
    </section>
  );
}
