/** The words, senders and dates of screenshots or a pasted message, for the user to put right. */

import { APPS } from "../../imports/apps";
import { type Draft, type DraftMessage, NEW_MESSAGE } from "../../imports/pictures/drafts";
import { Segments, Switch } from "../controls";
import { PictureWarning } from "./ChooseFiles";
import { type Flow, goTo, update } from "./flow";

const WHOSE = { them: { label: "Them" }, me: { label: "Me" }, nobody: { label: "Leave out" } };
const MAX_NAME_LENGTH = 100;

export function Corrections({ flow, onCheck }: { flow: Flow; onCheck(): void }) {
  const { drafts } = flow;
  const hasPictures = drafts.some(({ picture }) => picture);
  const today = new Date().toLocaleDateString("sv");
  const dates = drafts.flatMap((draft) => [draft, ...draft.messages].map(({ date }) => date));
  const isDateWrong = dates.some((date) => date && (date > today || date < "1990"));
  return (
    <>
      <div class="stack intro">
        <h1>{hasPictures ? "Is this what they say?" : "Who sent it, and when?"}</h1>
        <p>Put right anything that is wrong. Leave a name or a date empty if you are not sure.</p>
      </div>
      <div class="card">
        <Field label="Which app?" list="apps" value={flow.app} onInput={(app) => update({ app })} />
        <datalist id="apps">
          {APPS.map(({ id, name }) => (
            <option key={id} value={name} />
          ))}
        </datalist>
        {hasPictures && (
          <>
            <PictureWarning />
            <Switch
              checked={!flow.keepsPictures}
              onChange={(isTextOnly) => update({ keepsPictures: !isTextOnly })}
            >
              Keep only the text
            </Switch>
            <p class="soft">
              {flow.keepsPictures
                ? "Each picture goes in the report whole, with all that it shows."
                : "No picture will be kept or printed."}
            </p>
          </>
        )}
      </div>
      {drafts.map((draft, index) => (
        <DraftCard
          key={draft.id}
          draft={draft}
          heading={draft.picture ? `Screenshot ${index + 1} of ${drafts.length}` : "The message"}
          onChange={(change) => update({ drafts: drafts.with(index, { ...draft, ...change }) })}
          onRemove={() =>
            update({
              drafts: drafts.toSpliced(index, 1),
              ...(drafts.length === 1 && { step: "choose", chats: flow.earlier }),
            })
          }
        />
      ))}
      <div class="row next">
        {isDateWrong && <span class="soft wide">A date is in the future, or too long ago.</span>}
        <button type="button" onClick={() => goTo("choose")}>
          Back
        </button>
        <button type="button" class="primary grow" disabled={isDateWrong} onClick={onCheck}>
          Check the messages
        </button>
      </div>
    </>
  );
}

function DraftCard(props: {
  draft: Draft;
  heading: string;
  onChange(change: Partial<Draft>): void;
  onRemove(): void;
}) {
  const { draft, onChange } = props;
  const { messages } = draft;
  const names = [...new Set(messages.map(({ sender }) => sender).filter(Boolean))];
  const hasSides = messages.some(({ whose, sender }) => whose === "me" && !sender);
  const hasUnnamed = messages.some(({ whose, sender }) => whose === "them" && !sender);
  const editors = (isLeftOut: boolean) =>
    messages.flatMap((message, index) =>
      (message.whose === "nobody") === isLeftOut ? (
        <MessageEditor
          key={index}
          message={message}
          draft={draft}
          onChange={(change) =>
            onChange({ messages: messages.with(index, { ...message, ...change }) })
          }
        />
      ) : (
        []
      ),
    );
  const [included, leftOut] = [editors(false), editors(true)];
  const sayMe = (name: string) =>
    onChange({
      messages: messages.map((each) =>
        each.whose === "nobody" || !each.sender
          ? each
          : { ...each, whose: each.sender === name ? "me" : "them" },
      ),
    });
  return (
    <section class="card draft">
      <div class="row">
        <h2 class="grow">{props.heading}</h2>
        <button type="button" onClick={props.onRemove}>
          Remove
        </button>
      </div>
      {draft.picture && (
        <details>
          <summary>See the picture</summary>
          <img src={draft.picture} alt={props.heading} />
        </details>
      )}
      <div class="pair">
        {hasUnnamed && (
          <Field
            label="Who sent them?"
            value={draft.sender}
            onInput={(sender) => onChange({ sender })}
          />
        )}
        <Field
          label="On what day?"
          type="date"
          value={draft.date}
          onInput={(date) => onChange({ date })}
        />
        <Field
          label="The chat's name"
          value={draft.title}
          onInput={(title) => onChange({ title })}
        />
        {names.length > 0 && !hasSides && (
          <label class="field">
            Which name is you?
            <select
              value={messages.find(({ whose }) => whose === "me")?.sender ?? ""}
              onChange={(event) => sayMe(event.currentTarget.value)}
            >
              <option value="">None of them</option>
              {names.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        )}
      </div>
      {draft.overlaps && (
        <p class="notice calm">
          Its first messages are in another screenshot too, so they are left out of this one.
        </p>
      )}
      {included.length === 0 && !draft.overlaps && (
        <p class="notice warm">No messages were found here. You can type them in.</p>
      )}
      <ul class="plain divided">{included}</ul>
      <div class="row">
        <button type="button" onClick={() => onChange({ messages: [...messages, NEW_MESSAGE] })}>
          Type a missing message
        </button>
      </div>
      {leftOut.length > 0 && (
        <details>
          <summary>Words that are left out ({leftOut.length})</summary>
          <ul class="plain divided">{leftOut}</ul>
        </details>
      )}
    </section>
  );
}

function MessageEditor(props: {
  message: DraftMessage;
  draft: Draft;
  onChange(change: Partial<DraftMessage>): void;
}) {
  const { message, draft, onChange } = props;
  const from = message.whose === "me" ? "You" : message.sender || draft.sender || "Unknown sender";
  return (
    <li class={`field bubble ${message.whose}`}>
      <textarea
        aria-label="The words"
        dir="auto"
        spellcheck={false}
        autoComplete="off"
        rows={Math.min(8, Math.ceil((message.text.length + 1) / 30))}
        value={message.text}
        onInput={(event) => onChange({ text: event.currentTarget.value })}
      />
      <details>
        <summary class="soft">
          <bdi>{message.whose === "nobody" ? "Left out" : from}</bdi>
          {message.timeOfDay && `, ${message.timeOfDay}`} · Change
        </summary>
        <div class="stack">
          <Segments
            legend="Whose is it?"
            options={WHOSE}
            value={message.whose}
            onChange={(whose) => onChange({ whose })}
          />
          <div class="pair">
            <Field
              label="Sender"
              value={message.sender}
              onInput={(sender) => onChange({ sender })}
            />
            <Field
              label="Day"
              type="date"
              value={message.date || draft.date}
              onInput={(date) => onChange({ date })}
            />
            <Field
              label="Time"
              type="time"
              value={message.timeOfDay}
              onInput={(timeOfDay) => onChange({ timeOfDay })}
            />
          </div>
        </div>
      </details>
    </li>
  );
}

function Field(props: {
  label: string;
  value: string;
  type?: "date" | "time";
  list?: string;
  onInput(value: string): void;
}) {
  return (
    <label class="field">
      {props.label}
      <input
        type={props.type as "date"}
        list={props.list}
        autoComplete="off"
        spellcheck={false}
        maxLength={MAX_NAME_LENGTH}
        value={props.value}
        onInput={(event) => props.onInput(event.currentTarget.value)}
      />
    </label>
  );
}
