import { useMemo, useState } from "preact/hooks";
import {
  type Chosen,
  isFlagged,
  type Line,
  type Place,
  placesIn,
  urgentFirst,
} from "../../imports/selection";
import { ConfirmButton, Switch } from "../controls";
import { counted } from "../words";
import { type Flow, forget, goTo, update } from "./flow";
import { MessageCard } from "./MessageCard";
import { WhoAndHowOften } from "./WhoAndHowOften";

const PAGE_SIZE = 20;
const NEIGHBOURS = 2;

export function Review({ flow, chosen, next }: { flow: Flow; chosen: Chosen[]; next: string }) {
  const { chats, choices } = flow;
  const lines = useMemo(() => chats.flat(), [chats]);
  const flagged = useMemo(() => urgentFirst(placesIn(chats, isFlagged)), [chats]);
  const added = useMemo(
    () => placesIn(chats, (line) => !isFlagged(line) && choices.marks.get(line) === "bullying"),
    [chats, choices],
  );
  const theirs = useMemo(() => lines.filter(({ isMine }) => !isMine).length, [lines]);
  const unchecked = useMemo(() => lines.filter(isUnchecked).length, [lines]);
  return (
    <>
      <div class="stack intro">
        <h1>
          {flagged.length ? `${counted(flagged.length, "message")} flagged` : "Nothing was flagged"}
        </h1>
        <p>
          Feedveil read {counted(theirs, "message")} from other people.{" "}
          {flagged.length
            ? "You do not have to read these again. Untick any that are mistakes."
            : "It can miss things. If something hurt, it counts: add it below."}
        </p>
      </div>
      {unchecked > 0 && (
        <p class="notice warm">
          Feedveil could not check {counted(unchecked, "message")}: it reads only English, and not
          the whole of a very long message. Look through them under “Add what was missed”.
        </p>
      )}
      <WhoAndHowOften chosen={chosen} />
      <Cards places={flagged} flow={flow} />
      {added.length > 0 && <h2>Added by you</h2>}
      <Cards places={added} flow={flow} />
      <Missed flow={flow} hasUnchecked={unchecked > 0} isOpen={flagged.length === 0} />
      <div class="card">
        <Switch
          checked={choices.reach > 0}
          onChange={(isOn) => update({ choices: { ...choices, reach: isOn ? NEIGHBOURS : 0 } })}
        >
          Include the {NEIGHBOURS} messages before and after each one
        </Switch>
        <p class="soft">
          They show what was going on, your own replies too, and are not counted. To choose them one
          by one, press Show on a message.
        </p>
      </div>
      <div class="row">
        <button type="button" onClick={() => goTo("choose")}>
          Add more
        </button>
        {(flow.found || flow.drafts.length > 0) && (
          <button type="button" onClick={() => goTo(flow.found ? "questions" : "correct")}>
            Change names or dates
          </button>
        )}
        <StartAgain />
      </div>
      <div class="row next">
        <span role="status">{chosen.length.toLocaleString("en")} chosen</span>
        <button
          type="button"
          class="primary grow"
          disabled={chosen.length === 0}
          onClick={() => goTo("finish")}
        >
          {next}
        </button>
      </div>
    </>
  );
}

export function StartAgain() {
  return (
    <ConfirmButton
      label="Forget all this"
      question="Forget these chats?"
      consequence="This page forgets the messages and your choices. Your own files are not touched."
      answer="Forget them"
      onConfirm={() => forget()}
    />
  );
}

function isUnchecked({ assessment }: Line): boolean {
  return !!assessment?.unchecked;
}

function Cards(props: { places: Place[]; flow: Flow; isSearch?: boolean }) {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const left = props.places.length - limit;
  if (props.places.length === 0) return null;
  return (
    <>
      <ul class="plain stack">
        {props.places.slice(0, limit).map((place) => (
          <MessageCard
            key={place.line}
            place={place}
            choices={props.flow.choices}
            isFound={props.isSearch}
          />
        ))}
      </ul>
      {left > 0 && (
        <button type="button" onClick={() => setLimit(limit + PAGE_SIZE)}>
          List more ({left.toLocaleString("en")} left)
        </button>
      )}
    </>
  );
}

function Missed(props: { flow: Flow; hasUnchecked: boolean; isOpen: boolean }) {
  const { chats } = props.flow;
  const [isOpen, setOpen] = useState(props.isOpen);
  const [words, setWords] = useState("");
  const [onlyUnchecked, setOnlyUnchecked] = useState(false);
  const found = useMemo(() => {
    const sought = words.trim().toLowerCase();
    const matches = ({ message: { text, author } }: Line) =>
      [text, author.name, author.handle].some((part) => part?.toLowerCase().includes(sought));
    const isWanted = (line: Line) =>
      !line.isMine && !isFlagged(line) && (!onlyUnchecked || isUnchecked(line)) && matches(line);
    const score = ({ line }: Place) => line.assessment?.score ?? 0;
    return isOpen ? placesIn(chats, isWanted).sort((a, b) => score(b) - score(a)) : [];
  }, [chats, isOpen, words, onlyUnchecked]);
  return (
    <details
      class="card missed"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>Add what was missed</summary>
      <div class="stack">
        <p class="soft">These were not flagged. The closest calls come first.</p>
        <input
          type="search"
          aria-label="Search for a word or a name"
          placeholder="Search for a word or a name"
          autoComplete="off"
          spellcheck={false}
          value={words}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
        {props.hasUnchecked && (
          <Switch checked={onlyUnchecked} onChange={setOnlyUnchecked}>
            Only those that could not be checked
          </Switch>
        )}
        {isOpen && found.length === 0 && <p>There are no such messages.</p>}
        <Cards key={words} places={found} flow={props.flow} isSearch />
      </div>
    </details>
  );
}
