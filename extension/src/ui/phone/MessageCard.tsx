/** One message under review, which opens into its conversation. Flagged words wait for Show. */

import { useState } from "preact/hooks";
import { shownName } from "../../domain/author";
import { CATEGORIES, CATEGORY_IDS, type Category, offersHelp } from "../../domain/categories";
import type { Message } from "../../domain/message";
import { clockIn } from "../../evidence/clock";
import { dayName } from "../../evidence/phrases";
import {
  type Choices,
  isChosen,
  isFlagged,
  type Line,
  type Mark,
  markOf,
  type Place,
} from "../../imports/selection";
import { dayAndTime } from "../words";
import { update } from "./flow";

const AT_FIRST = 2;
const MORE = 10;
const clock = clockIn();

export function MessageCard(props: { place: Place; choices: Choices; isFound?: boolean }) {
  const { place, choices } = props;
  const { message, assessment } = place.line;
  const [isOpen, setOpen] = useState(false);
  const kind = choices.kinds.get(place.line) ?? assessment?.category ?? null;
  const helpWith = [kind, assessment?.category ?? null].find(offersHelp);
  return (
    <li class="card message">
      <label class="option">
        <input
          type="checkbox"
          checked={isChosen(place.line, choices)}
          onChange={(event) =>
            mark(place.line, event.currentTarget.checked ? "bullying" : "left out", choices)
          }
        />
        <span class="grow">
          <b>
            <bdi>{senderOf(place.line)}</bdi>
          </b>{" "}
          <span class="soft">
            {message.conversation.title && (
              <>
                in <bdi>{message.conversation.title}</bdi>,{" "}
              </>
            )}
            {timeOf(message)}
          </span>
        </span>
        {assessment?.urgent && <span class="tag alarm">Urgent</span>}
      </label>
      <div class="notice calm row">
        <span class="grow written" dir="auto">
          {props.isFound ? message.text : kind ? CATEGORIES[kind].one : "You added this"}
        </span>
        {helpWith && <a href={`#help/${helpWith}`}>Get help</a>}
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Cover" : "Show"}
        </button>
      </div>
      {isOpen && <Conversation place={place} choices={choices} />}
      {isOpen && <Kind line={place.line} choices={choices} />}
    </li>
  );
}

function Conversation({ place, choices }: { place: Place; choices: Choices }) {
  const { chat } = place;
  const [start, setStart] = useState(Math.max(0, place.index - AT_FIRST));
  const [end, setEnd] = useState(place.index + AT_FIRST + 1);
  return (
    <div class="field conversation">
      {start > 0 && (
        <button type="button" onClick={() => setStart(Math.max(0, start - MORE))}>
          Earlier
        </button>
      )}
      {chat.slice(start, end).map((line, offset) => (
        <Bubble
          key={line}
          place={{ chat, line, index: start + offset }}
          choices={choices}
          isOpened={line === place.line}
        />
      ))}
      {end < chat.length && (
        <button type="button" onClick={() => setEnd(end + MORE)}>
          Later
        </button>
      )}
    </div>
  );
}

function Bubble(props: { place: Place; choices: Choices; isOpened: boolean }) {
  const { place, choices, isOpened } = props;
  const { line } = place;
  const [isShown, setShown] = useState(isOpened || !isFlagged(line));
  return (
    <div class={`field bubble ${line.isMine ? "me" : "them"} ${isOpened ? "opened" : ""}`}>
      <span class="soft">
        <bdi>{senderOf(line)}</bdi>, {timeOf(line.message)}
      </span>
      {isShown ? (
        <p class="written" dir="auto">
          {line.message.text}
        </p>
      ) : (
        <button type="button" onClick={() => setShown(true)}>
          Also flagged: show it
        </button>
      )}
      {!isOpened && (
        <select
          aria-label="In the report"
          value={markOf(place, choices)}
          onChange={(event) => mark(line, event.currentTarget.value as Mark, choices)}
        >
          <option value="left out">Leave out</option>
          <option value="neighbour">Include as background</option>
          {!line.isMine && <option value="bullying">Include as bullying</option>}
        </select>
      )}
    </div>
  );
}

function Kind({ line, choices }: { line: Line; choices: Choices }) {
  const flaggedAs = line.assessment?.category ?? "";
  const choose = (kind: string) => {
    const stated = kind === flaggedAs ? null : (kind as Category);
    update({ choices: { ...choices, kinds: new Map(choices.kinds).set(line, stated) } });
  };
  return (
    <label class="field">
      What kind is it?
      <select
        value={choices.kinds.get(line) ?? flaggedAs}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {!flaggedAs && <option value="">Not sure</option>}
        {CATEGORY_IDS.map((id) => (
          <option key={id} value={id}>
            {CATEGORIES[id].one}
          </option>
        ))}
      </select>
    </label>
  );
}

function mark(line: Line, as: Mark, choices: Choices): void {
  update({ choices: { ...choices, marks: new Map(choices.marks).set(line, as) } });
}

function senderOf({ message, isMine }: Line): string {
  return isMine ? "You" : (shownName(message.author) ?? "Unknown sender");
}

function timeOf({ time }: Message): string {
  if (!time) return "no date";
  return time.precision === "day"
    ? dayName(clock.read(time).date)
    : dayAndTime(Date.parse(time.at));
}
