import { useMemo } from "preact/hooks";
import { arrange } from "../../evidence/arrangement";
import { clockIn } from "../../evidence/clock";
import { summaryView } from "../../evidence/summary";
import type { Chosen } from "../../imports/selection";
import { exhibitsOfChosen } from "./chosen-exhibits";

/** The report's own figures, for the messages that are ticked. */
export function WhoAndHowOften({ chosen }: { chosen: Chosen[] }) {
  const { top_senders: senders, more_senders: more } = useMemo(
    () => summaryView(arrange(exhibitsOfChosen(chosen), clockIn())),
    [chosen],
  );
  if (chosen.length === 0) return null;
  return (
    <section class="card who">
      <h2>Who, and how often</h2>
      <ul class="plain field">
        {senders.map(({ sender, site, messages, urgent, days, first_day, last_day }, index) => (
          <li key={index}>
            <b>
              <bdi>{sender ?? "Unknown sender"}</bdi>
            </b>
            : {messages?.n} {messages?.many ? "messages" : "message"}
            {urgent && `, ${urgent.n} urgent`}
            <p class="soft">
              {site}
              {days &&
                `, ${last_day ? `on ${days.n} days from ${first_day} to ${last_day}` : first_day}`}
            </p>
          </li>
        ))}
      </ul>
      {more && <p class="soft">The report lists {more.n} more.</p>}
    </section>
  );
}
