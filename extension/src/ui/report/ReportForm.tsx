/** What a report needs besides its messages, and its downloads. It uses no extension API. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../domain/errors";
import { type Exhibit, isCounted, type Preface } from "../../evidence/exhibit";
import { reportHtml } from "../../evidence/report";
import { reportCsv } from "../../evidence/spreadsheet";
import { Problem } from "../controls";
import { counted } from "../words";

const MAX_NAME_LENGTH = 100;
const MAX_INTRODUCTION_LENGTH = 20_000;

export function ReportForm(props: {
  /** Oldest first. */
  exhibits: Exhibit[];
  preface: Preface;
  onChange(preface: Preface): void;
  /** More buttons, to stand beside the downloads. */
  children?: ComponentChildren;
}) {
  const { exhibits, preface } = props;
  const [withNotes, setWithNotes] = useState(true);
  const [error, setError] = useState<string | null>(null);
  const notAimed = exhibits.filter((each) => isCounted(each) && !each.message.aimed).length;
  const field = (name: keyof Preface) => ({
    autoComplete: "off",
    value: preface[name],
    onInput: (event: { currentTarget: { value: string } }) =>
      props.onChange({ ...preface, [name]: event.currentTarget.value }),
  });
  const save = (ending: "html" | "csv", give = download) => {
    const chosen = withNotes ? exhibits : exhibits.map((each) => ({ ...each, note: "" }));
    try {
      give(ending === "html" ? reportHtml(chosen, preface) : reportCsv(chosen), ending);
      setError(null);
    } catch (failure) {
      setError(messageOf(failure));
    }
  };
  return (
    <>
      <p>
        One file to give to a parent, a school or the police. Print it to get a PDF. It shows the
        messages uncovered, and anyone who has the file can read it.
      </p>
      {notAimed > 0 && (
        <p class="notice warm">
          It includes {counted(notAimed, "message")} not marked as aimed at you.
        </p>
      )}
      <label class="field">
        Your name (the person they were sent to)
        <input maxLength={MAX_NAME_LENGTH} {...field("about")} />
      </label>
      <label class="field">
        Who is making this report? (optional)
        <input maxLength={MAX_NAME_LENGTH} {...field("preparedBy")} />
      </label>
      <label class="field">
        What has been happening? (optional)
        <textarea rows={4} maxLength={MAX_INTRODUCTION_LENGTH} {...field("introduction")} />
      </label>
      {exhibits.some((each) => each.note) && (
        <label class="row">
          <input
            type="checkbox"
            checked={withNotes}
            onChange={(event) => setWithNotes(event.currentTarget.checked)}
          />
          Include my notes
        </label>
      )}
      <Problem error={error} />
      <div class="row">
        <button type="button" class="primary" onClick={() => save("html")}>
          Download the report
        </button>
        <button type="button" onClick={() => save("html", print)}>
          Print it
        </button>
        <button type="button" onClick={() => save("csv")}>
          Download a spreadsheet
        </button>
        {props.children}
      </div>
    </>
  );
}

/** In a tab of its own, since a phone's browser prints the whole page and never one frame. */
function print(report: string): void {
  const tab = open(URL.createObjectURL(new Blob([report], { type: "text/html" })));
  if (!tab) throw new Error("The browser blocked the new tab. Download the report instead.");
  tab.addEventListener("load", () => tab.print());
}

function download(content: string, ending: "html" | "csv"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: `text/${ending}` }));
  // The Swedish locale writes the local date as YYYY-MM-DD.
  link.download = `feedveil-report-${new Date().toLocaleDateString("sv")}.${ending}`;
  link.click();
}
