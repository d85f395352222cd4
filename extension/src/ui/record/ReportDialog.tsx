import { useState } from "preact/hooks";
import type { Entry } from "../../domain/flat-entry";
import { reportCsv } from "../../evidence/csv";
import { reportHtml } from "../../evidence/report";
import { Dialog } from "../controls";
import { counted } from "../words";

export function ReportDialog({ entries, onClose }: { entries: Entry[]; onClose(): void }) {
  const [preparedBy, setPreparedBy] = useState("");
  const [introduction, setIntroduction] = useState("");
  const notAimed = entries.filter((entry) => !entry.aimed).length;
  const downloadPage = () =>
    download(reportHtml(entries, { preparedBy, introduction }), "html", "text/html");
  return (
    <Dialog title={`A report of ${counted(entries.length, "post")}`} onClose={onClose}>
      <p>
        One page to give to a parent, a school or the police. Open it and print it to get a PDF. It
        shows the posts uncovered, and anyone who has the file can read it.
      </p>
      {notAimed > 0 && (
        <p class="notice warm">
          It includes {counted(notAimed, "post")} not marked as aimed at you.
        </p>
      )}
      <label class="field">
        Your name (optional)
        <input
          autoComplete="off"
          value={preparedBy}
          onInput={(event) => setPreparedBy(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        What has been happening? (optional)
        <textarea
          rows={4}
          value={introduction}
          onInput={(event) => setIntroduction(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <button type="button" class="primary" onClick={downloadPage}>
          Download the report
        </button>
        <button type="button" onClick={() => download(reportCsv(entries), "csv", "text/csv")}>
          Download a spreadsheet
        </button>
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
    </Dialog>
  );
}

function download(content: string, extension: string, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  // The Swedish locale writes the local date as YYYY-MM-DD.
  link.download = `feedveil-report-${new Date().toLocaleDateString("sv")}.${extension}`;
  link.click();
}
