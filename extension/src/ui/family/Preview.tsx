import { LEVEL_WORDS, namesOf } from "../../sharing/level-wording";
import { planFor } from "../../sharing/policy";
import type { Audience, Level } from "../../sharing/protocol/messages";
import { reportOf } from "../../sharing/shared-report";
import { EXAMPLE_DAY, EXAMPLE_SENT } from "./examples";
import { AlertView, CountView, ReportView } from "./views";

export function Preview(props: { level: Level; audience: Audience; deviceName: string }) {
  const outcomes = EXAMPLE_DAY.map(({ name, entry }) => ({
    name,
    going: planFor(entry, props.level, false).filter((plan) => plan.status === "queued"),
  }));
  const going = outcomes.flatMap((outcome) => outcome.going);
  const tallies = going.filter((plan) => plan.kind === "tally");
  const unseen = outcomes.filter(({ going }) => !going.some((plan) => plan.kind === "report"));
  const unseenNames = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    unseen.map(({ name }) => name),
  );
  return (
    <section class="preview stack" aria-label="Preview">
      <h3>What {namesOf(props.audience)} would see</h3>
      <p class="soft">
        Say that today someone sends you an insult, a threat and an attack on who you are, two
        strangers quarrel in your feed, and you pick one other post to send.
      </p>
      <ul class="plain stack">
        <li>
          <b>{props.deviceName}</b>
          <p class="soft">
            When this browser was last open and in reach. Your choice of “
            {LEVEL_WORDS[props.level].name}”, and your choice about training. Each time that you
            change what you share or withdraw something, but never what you withdrew.
          </p>
        </li>
        {tallies[0] && (
          <li>
            <CountView day={tallies[0].day} count={tallies.length} />
          </li>
        )}
        {going.map((plan) =>
          plan.kind === "tally" ? null : (
            <li key={JSON.stringify(plan)}>
              {plan.kind === "alert" && <AlertView seenAt={plan.seenAt} />}
              {plan.kind === "report" && <ReportView report={plan.report} isExample />}
            </li>
          ),
        )}
        <li>
          <ReportView report={reportOf(EXAMPLE_SENT, "by_child")} isExample />
        </li>
      </ul>
      <p>
        <b>They would not see</b> {unseenNames}. They never see what you type, the pages you visit,
        the notes in your record, or what you chose to uncover.
      </p>
      {props.level === "flagged" && (
        <p class="soft">
          If a post that waits for your yes is urgent, they get an alert with only the time.
        </p>
      )}
    </section>
  );
}
