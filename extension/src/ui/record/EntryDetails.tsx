/** What the user can add to an entry, or correct. */

import { useState } from "preact/hooks";
import { CATEGORIES, CATEGORY_IDS, type Category } from "../../domain/categories";
import {
  canStateSender,
  canStateTime,
  type Entry,
  type EntryChange,
  MAX_NOTE_LENGTH,
} from "../../domain/entry";
import { linkOf } from "../../domain/message";
import { clockIn, hasClock } from "../../evidence/clock";
import { webLink } from "../../evidence/phrases";

const MAX_SENDER_LENGTH = 100;

interface Props {
  entry: Entry;
  onChange(change: EntryChange): void;
}

export function EntryDetails(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="soft">
        {props.entry.note ? "Your note and details" : "Add a note or details"}
      </summary>
      {isOpen && <Fields {...props} />}
    </details>
  );
}

function Fields({ entry, onChange }: Props) {
  const { message, note } = entry;
  const link = webLink(linkOf(message));
  const tick = (name: "aimed" | "confirmed" | "saved", checked: boolean) => ({
    type: "checkbox" as const,
    checked,
    onChange: (event: { currentTarget: { checked: boolean } }) =>
      onChange({ [name]: event.currentTarget.checked }),
  });
  return (
    <div class="stack">
      <label class="field">
        Note
        <textarea
          rows={2}
          maxLength={MAX_NOTE_LENGTH}
          placeholder="What was going on? A post with a note is saved."
          value={note}
          onInput={(event) => onChange({ note: event.currentTarget.value })}
        />
      </label>
      <KindField entry={entry} onChange={onChange} />
      {canStateSender(entry) && <SenderField entry={entry} onChange={onChange} />}
      {canStateTime(entry) && <TimeField entry={entry} onChange={onChange} />}
      <label class="row">
        <input {...tick("aimed", message.aimed)} />
        This was aimed at me
      </label>
      <label class="row">
        <input {...tick("confirmed", entry.confirmed)} />I have read it, and it is bullying
      </label>
      <label class="row">
        <input {...tick("saved", entry.saved)} disabled={note !== ""} />
        Keep it for good{note && " (a post with a note is always kept)"}
      </label>
      {message.author.handle && (
        <p class="soft">
          Username: <bdi>{message.author.handle}</bdi>
        </p>
      )}
      {link && (
        <p>
          <a href={link} target="_blank" rel="noreferrer">
            Open it on {message.site}
          </a>
        </p>
      )}
    </div>
  );
}

function KindField({ entry, onChange }: Props) {
  const flaggedAs = entry.assessment?.category;
  return (
    <label class="field">
      What kind is it?
      <select
        value={entry.statedCategory === flaggedAs ? "" : (entry.statedCategory ?? "")}
        onChange={(event) =>
          onChange({ statedCategory: (event.currentTarget.value || null) as Category | null })
        }
      >
        <option value="">
          {flaggedAs ? `${CATEGORIES[flaggedAs].one} (automatic flag)` : "Not chosen"}
        </option>
        {CATEGORY_IDS.filter((id) => id !== flaggedAs).map((id) => (
          <option key={id} value={id}>
            {CATEGORIES[id].one}
          </option>
        ))}
      </select>
    </label>
  );
}

function SenderField({ entry, onChange }: Props) {
  // The entry holds the name trimmed, which would swallow a space as it is typed.
  const [typed, setTyped] = useState("");
  const name = entry.message.author.name ?? "";
  return (
    <label class="field">
      Who sent it? The report marks this as your word.
      <input
        autoComplete="off"
        maxLength={MAX_SENDER_LENGTH}
        value={typed.trim() === name ? typed : name}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          onChange({ sender: event.currentTarget.value });
        }}
      />
    </label>
  );
}

/** It is set by a button, since a new time moves the entry in the list. */
function TimeField({ entry, onChange }: Props) {
  const clock = clockIn();
  const { time } = entry.message;
  const [date, setDate] = useState(time ? clock.read(time).date : "");
  const [minute, setMinute] = useState(
    time && hasClock(time) ? clock.read(time).timeOfDay.slice(0, 5) : "",
  );
  const submit = (event: Event) => {
    event.preventDefault();
    if (!date) return onChange({ time: null });
    const local = `${date}T${minute || "00:00"}:00`;
    const at = local + clock.at(Date.parse(local)).offset;
    onChange({ time: { at, precision: minute ? "minute" : "day" } });
  };
  return (
    <form onSubmit={submit}>
      <fieldset class="row">
        <legend>When was it sent? The report marks this as your word.</legend>
        <input
          type="date"
          aria-label="Day sent"
          min="2000-01-01"
          max={clock.at(entry.seenAt).date}
          value={date}
          onInput={(event) => setDate(event.currentTarget.value)}
        />
        <input
          type="time"
          aria-label="Time sent, if you know it"
          value={minute}
          onInput={(event) => setMinute(event.currentTarget.value)}
        />
        <button type="submit">Set the time</button>
      </fieldset>
    </form>
  );
}
