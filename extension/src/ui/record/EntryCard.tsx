import { useState } from "preact/hooks";
import { CATEGORIES, offersHelp } from "../../domain/categories";
import { authorOf, type Entry, type EntryChange, MAX_NOTE_LENGTH } from "../../domain/flat-entry";
import { postedTime } from "../../evidence/clock";
import { SendButton } from "../family/SendButton";
import { dayAndTime } from "../words";

interface Props {
  entry: Entry;
  onChange(change: EntryChange): void;
}

/** One post. Its text is not in the page at all until it is opened. */
export function EntryCard(props: Props & { isChosen: boolean; onChoose(isChosen: boolean): void }) {
  const { entry, onChange } = props;
  const [isShown, setShown] = useState(false);
  return (
    <li class="card entry">
      <div class="row">
        <label class="row grow">
          <input
            type="checkbox"
            checked={props.isChosen}
            onChange={(event) => props.onChoose(event.currentTarget.checked)}
          />
          <b>
            <bdi>{authorOf(entry) ?? "Unknown sender"}</bdi>
          </b>
          <span class="soft">
            on {entry.site}, {when(entry)}
          </span>
        </label>
        {entry.urgent && <span class="tag alarm">Urgent</span>}
        {entry.aimed && <span class="tag warm">Aimed at you</span>}
      </div>
      <div class="notice calm row">
        <span class="grow">{describe(entry)}</span>
        {offersHelp(entry.category) && <a href={`#help/${entry.category}`}>Get help</a>}
        <button type="button" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
          {isShown ? "Cover" : "Show"}
        </button>
        <button type="button" onClick={() => onChange({ saved: !entry.saved })}>
          {entry.saved ? "Saved ✓" : "Save"}
        </button>
        <SendButton entryId={entry.id} />
      </div>
      {isShown && <blockquote dir="auto">{entry.text}</blockquote>}
      <Details entry={entry} onChange={onChange} />
    </li>
  );
}

function when({ postedAt, seenAt }: Entry): string {
  const posted = postedTime(postedAt);
  return posted === null ? `seen ${dayAndTime(seenAt)}` : `posted ${dayAndTime(posted)}`;
}

function describe({ category, confirmed }: Entry): string {
  if (!category) return "You added this post";
  return `${CATEGORIES[category].name} (${confirmed ? "you confirmed this" : "automatic flag"})`;
}

function Details({ entry, onChange }: Props) {
  return (
    <details>
      <summary class="soft">
        {entry.note ? "Your note and details" : "Add a note or details"}
      </summary>
      <div class="stack">
        <label class="field">
          Note
          <textarea
            rows={2}
            maxLength={MAX_NOTE_LENGTH}
            placeholder="What was going on? A post with a note is saved."
            value={entry.note}
            onInput={(event) => onChange({ note: event.currentTarget.value, saved: true })}
          />
        </label>
        <label class="row">
          <input
            type="checkbox"
            checked={entry.aimed}
            onChange={(event) => onChange({ aimed: event.currentTarget.checked })}
          />
          This was aimed at me
        </label>
        <label class="row">
          <input
            type="checkbox"
            checked={entry.confirmed}
            onChange={(event) => onChange({ confirmed: event.currentTarget.checked })}
          />
          I have read it, and it is bullying
        </label>
        {entry.link && (
          <p>
            <a href={entry.link} target="_blank" rel="noreferrer">
              Open it on {entry.site}
            </a>
          </p>
        )}
      </div>
    </details>
  );
}
