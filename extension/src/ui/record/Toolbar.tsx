import { useState } from "preact/hooks";
import type { Entry } from "../../domain/entry";
import { ConfirmButton } from "../controls";
import { counted } from "../words";
import { ReportDialog } from "./ReportDialog";

/** The report and Delete both take every ticked entry, whichever search it was ticked under. */
export function Toolbar(props: {
  total: number;
  listed: Entry[];
  ticked: Entry[];
  onTick(entries: Entry[], isTicked: boolean): void;
  onDelete(): void;
}) {
  const { total, listed, ticked } = props;
  const [isReporting, setReporting] = useState(false);
  const tickedHere = new Set(ticked).intersection(new Set(ticked.length ? listed : [])).size;
  const elsewhere = ticked.length - tickedHere;
  return (
    <div class="row toolbar">
      <label class="row">
        <input
          type="checkbox"
          checked={tickedHere > 0 && tickedHere === listed.length}
          onChange={(event) => props.onTick(listed, event.currentTarget.checked)}
        />
        Choose all
      </label>
      <span class="grow soft" role="status">
        {listed.length < total && `${figure(listed.length)} of `}
        {counted(total, "post")}
        {ticked.length > 0 && `, ${figure(ticked.length)} ticked`}
        {elsewhere > 0 && ` (${figure(elsewhere)} not in this list)`}
      </span>
      <button type="button" disabled={!ticked.length} onClick={() => props.onTick(ticked, false)}>
        Untick
      </button>
      <ConfirmButton
        label="Delete"
        question={`Delete ${counted(ticked.length, "post")}?`}
        consequence={lossOf(ticked, elsewhere)}
        answer="Delete"
        disabled={!ticked.length}
        onConfirm={props.onDelete}
      />
      <button
        type="button"
        class="primary"
        disabled={!ticked.length}
        onClick={() => setReporting(true)}
      >
        Make a report
      </button>
      {isReporting && <ReportDialog entries={ticked} onClose={() => setReporting(false)} />}
    </div>
  );
}

function figure(count: number): string {
  return count.toLocaleString("en");
}

function lossOf(ticked: Entry[], elsewhere: number): string {
  const saved = ticked.filter((entry) => entry.saved).length;
  return [
    elsewhere > 0 && `That includes ${figure(elsewhere)} that you ticked under another search.`,
    saved > 0 && `You saved ${figure(saved)} of them.`,
    "You can undo this straight afterwards, but not later.",
  ]
    .filter(Boolean)
    .join(" ");
}
