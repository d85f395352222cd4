import { useEffect, useMemo, useState } from "preact/hooks";
import { shownName } from "../../domain/author";
import { CATEGORIES } from "../../domain/categories";
import { type Correction, Corrections } from "../../domain/corrections";
import { askBackground } from "../../platform/app-api";
import { ConfirmButton, Problem } from "../controls";
import { useAttempt, useLoaded } from "../hooks";
import { counted } from "../words";

const PAGE_SIZE = 10;

const load = () => askBackground("corrections");

export function CorrectionList() {
  const { value: all = [], error: loadError, reload } = useLoaded(load);
  const { error, attempt } = useAttempt();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const lessons = useMemo(() => new Corrections(all.toReversed()), [all]);
  useEffect(() => {
    document.addEventListener("visibilitychange", reload);
    return () => document.removeEventListener("visibilitychange", reload);
  }, [reload]);
  return (
    <section class="card">
      <h2>Your corrections</h2>
      <p class="soft">
        “This is fine” and “Cover this” are each about one message. Once you have called two of a
        person's insults fine, their banter is left alone too. Nobody else's posts change.
      </p>
      <ul class="plain stack">
        {all.slice(0, limit).map((correction) => (
          <Item
            key={correction.key}
            correction={correction}
            isBanter={
              !!correction.category && lessons.isBanter(correction.message, correction.category)
            }
            onUndo={() =>
              attempt(() => askBackground("undoCorrection", { key: correction.key }).then(reload))
            }
          />
        ))}
      </ul>
      <div class="row">
        <span class="grow" role="status">
          {counted(all.length, "correction")} so far
        </span>
        {all.length > limit && (
          <button type="button" onClick={() => setLimit(limit + 5 * PAGE_SIZE)}>
            Show older ones
          </button>
        )}
        <ConfirmButton
          label="Start again"
          question="Forget all your corrections?"
          consequence="Posts that you called fine will be covered again, and return to your record."
          answer="Forget them"
          disabled={all.length === 0}
          onConfirm={() => attempt(() => askBackground("forgetCorrections").then(reload))}
        />
      </div>
      <Problem error={loadError ?? error} />
    </section>
  );
}

/** The message's text is not in the page until it is opened. */
function Item(props: { correction: Correction; isBanter: boolean; onUndo(): void }) {
  const { choice, statedCategory, message } = props.correction;
  const [isShown, setShown] = useState(false);
  const said = choice === "fine" ? "This is fine" : "Cover this";
  return (
    <li class="stack">
      <div class="row">
        <span class="grow">
          <b>{statedCategory ? CATEGORIES[statedCategory].one : said}:</b>{" "}
          <bdi>{shownName(message.author) ?? "an unknown sender"}</bdi> on {message.site}
          {props.isBanter && <span class="soft"> (their banter is left alone)</span>}
        </span>
        <button type="button" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
          {isShown ? "Cover" : "Show"}
        </button>
        <button type="button" onClick={props.onUndo}>
          Undo
        </button>
      </div>
      {isShown && <blockquote dir="auto">{message.text}</blockquote>}
    </li>
  );
}
