import { useState } from "preact/hooks";
import type { Entry } from "../../domain/flat-entry";
import { ConfirmButton } from "../controls";
import { counted } from "../words";
import { ReportDialog } from "./ReportDialog";

export function Toolbar(props: {
  found: Entry[];
  chosen: Entry[];
  onChooseAll(isChosen: boolean): void;
  onDelete(): void;
}) {
  const { found, chosen } = props;
  const [isReporting, setReporting] = useState(false);
  const savedCount = chosen.filter((entry) => entry.saved).length;
  return (
    <div class="row toolbar">
      <label class="row">
        <input
          type="checkbox"
          checked={chosen.length > 0 && chosen.length === found.length}
          onChange={(event) => props.onChooseAll(event.currentTarget.checked)}
        />
        Choose all
      </label>
      <span class="grow soft" role="status">
        {progress(found.length, chosen.length)}
      </span>
      <ConfirmButton
        label="Delete"
        question={`Delete ${counted(chosen.length, "post")}?`}
        consequence={`${savedCount ? `You saved ${savedCount} of them. ` : ""}This cannot be undone.`}
        answer="Delete for good"
        disabled={chosen.length === 0}
        onConfirm={props.onDelete}
      />
      <button
        type="button"
        class="primary"
        disabled={chosen.length === 0}
        onClick={() => setReporting(true)}
      >
        Make a report
      </button>
      {isReporting && <ReportDialog entries={chosen} onClose={() => setReporting(false)} />}
    </div>
  );
}

function progress(found: number, chosen: number): string {
  if (found === 0) return "No post matches";
  if (chosen === 0) return "Tick posts to put in a report";
  return `${chosen} of ${counted(found, "post")} chosen`;
}
