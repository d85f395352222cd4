import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Chosen } from "../../imports/selection";
import { ReportForm } from "../report/ReportForm";
import { counted } from "../words";
import { exhibitsOfChosen } from "./chosen-exhibits";
import { type Flow, goTo, update } from "./flow";
import { StartAgain } from "./Review";

export function Finish(props: { flow: Flow; chosen: Chosen[]; children: ComponentChildren }) {
  const exhibits = useMemo(() => exhibitsOfChosen(props.chosen), [props.chosen]);
  return (
    <>
      <h1>{counted(props.chosen.length, "message")} chosen</h1>
      {props.children}
      <section class="card">
        <h2>The report</h2>
        <ReportForm
          exhibits={exhibits}
          preface={props.flow.preface}
          onChange={(preface) => update({ preface })}
        />
      </section>
      <div class="row">
        <button type="button" onClick={() => goTo("review")}>
          Back to the review
        </button>
        <StartAgain />
      </div>
    </>
  );
}
