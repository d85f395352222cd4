import { useCallback, useMemo } from "preact/hooks";
import type { Entry } from "../../domain/entry";
import { askBackground } from "../../platform/app-api";
import { reportPreface } from "../../platform/report-draft";
import { Dialog, Problem } from "../controls";
import { useLoaded } from "../hooks";
import { exhibitsOf } from "../report/exhibits";
import { ReportForm } from "../report/ReportForm";
import { counted } from "../words";
import { useDraft } from "./use-draft";

/** `entries` are newest first, as the page lists them. */
export function ReportDialog({ entries, onClose }: { entries: Entry[]; onClose(): void }) {
  const [preface, setPreface] = useDraft(reportPreface);
  const { value: pictures, error } = useLoaded(useCallback(() => picturesOf(entries), [entries]));
  const exhibits = useMemo(() => exhibitsOf(entries.toReversed(), pictures), [entries, pictures]);
  return (
    <Dialog title={`A report of ${counted(entries.length, "post")}`} onClose={onClose}>
      <Problem error={error} />
      {preface && pictures && (
        <ReportForm exhibits={exhibits} preface={preface} onChange={setPreface}>
          <button type="button" onClick={onClose}>
            Close
          </button>
        </ReportForm>
      )}
    </Dialog>
  );
}

async function picturesOf(entries: Entry[]): Promise<Map<string, string | null>> {
  const pictures = new Map<string, string | null>();
  for (const id of new Set(entries.flatMap((entry) => entry.pictureId ?? []))) {
    pictures.set(id, await askBackground("picture", { id }));
  }
  return pictures;
}
