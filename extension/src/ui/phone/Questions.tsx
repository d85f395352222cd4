/** What an export does not say: which name is hers, and how its times are meant. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { dayName } from "../../evidence/phrases";
import { toggled } from "../lists";
import { counted } from "../words";
import { type Answers, type Flow, goTo, update } from "./flow";

const FEW = 8;
const ORDERS = { dmy: "Day first", mdy: "Month first", ymd: "Year first" };

export function Questions(props: { found: NonNullable<Flow["found"]>; onCheck(): void }) {
  const { export: found, answers } = props.found;
  const answer = (change: Partial<Answers>) =>
    update({ found: { export: found, answers: { ...answers, ...change } } });
  const missing =
    (answers.me === null && "Say which name is you.") ||
    (found.dateOrders.length > 0 && !answers.dateOrder && "Say when the messages were sent.") ||
    (answers.chats.length === 0 && "Choose a chat.");
  const sayMe = (key: string, isMe: boolean) => {
    const me = toggled(answers.me ?? [], key, isMe);
    answer({ me: me.length ? me : null });
  };
  return (
    <>
      <h1>About this export</h1>
      {found.warnings.map((warning) => (
        <p key={warning} class="notice warm">
          {warning}
        </p>
      ))}
      <Question legend="Which name is you?">
        <Options options={found.people} ticked={answers.me ?? []} onTick={sayMe} />
        <label class="option">
          <input
            type="checkbox"
            checked={answers.me?.length === 0}
            onChange={(event) => answer({ me: event.currentTarget.checked ? [] : null })}
          />
          None of these: I did not write anything
        </label>
      </Question>
      {found.dateOrders.length > 0 && (
        <Question legend="When were these messages sent?">
          <p>The file has dates like {found.dateOrders[0]?.written}, which can be read two ways.</p>
          {found.dateOrders.map(({ order, first, last }) => (
            <label key={order} class="option">
              <input
                type="radio"
                name="order"
                checked={answers.dateOrder === order}
                onChange={() => answer({ dateOrder: order })}
              />
              <span class="grow">{[...new Set([first, last])].map(dayName).join(" to ")}</span>
              <span class="soft">{ORDERS[order]}</span>
            </label>
          ))}
        </Question>
      )}
      {found.chats.length > 1 && (
        <Question legend="Which chats should be checked?">
          <div class="row">
            <button
              type="button"
              onClick={() => answer({ chats: found.chats.map(({ id }) => id) })}
            >
              All {found.chats.length}
            </button>
            <button type="button" onClick={() => answer({ chats: [] })}>
              None
            </button>
          </div>
          <Options
            options={found.chats.map(({ id, title, site, count }) => ({
              key: id,
              name: `${title ?? "A chat"} (${site})`,
              count,
            }))}
            ticked={answers.chats}
            onTick={(id, isIn) => answer({ chats: toggled(answers.chats, id, isIn) })}
          />
        </Question>
      )}
      {found.needsZone && (
        <label class="card">
          The file does not give a time zone. Where was the phone?
          <select
            value={answers.timeZone}
            onChange={(event) => answer({ timeZone: event.currentTarget.value })}
          >
            {[...new Set([answers.timeZone, ...Intl.supportedValuesOf("timeZone")])]
              .sort()
              .map((zone) => (
                <option key={zone} value={zone}>
                  {zone.replaceAll("_", " ")}
                </option>
              ))}
          </select>
        </label>
      )}
      <div class="row next">
        {missing && <span class="soft wide">{missing}</span>}
        <button type="button" onClick={() => goTo("choose")}>
          Back
        </button>
        <button type="button" class="primary grow" disabled={!!missing} onClick={props.onCheck}>
          Check the messages
        </button>
      </div>
    </>
  );
}

function Question({ legend, children }: { legend: string; children: ComponentChildren }) {
  return (
    <div class="card">
      <fieldset class="field">
        <legend>
          <h2>{legend}</h2>
        </legend>
        {children}
      </fieldset>
    </div>
  );
}

/** A whole account's export can name thousands. */
function Options(props: {
  options: { key: string; name: string | null; count: number }[];
  ticked: string[];
  onTick(key: string, isTicked: boolean): void;
}) {
  const [words, setWords] = useState("");
  const [limit, setLimit] = useState(FEW);
  const [atFirst] = useState(new Set(props.ticked));
  const ticked = new Set(props.ticked);
  const found = props.options
    .filter(({ name }) => (name ?? "").toLowerCase().includes(words.trim().toLowerCase()))
    .sort((a, b) => Number(atFirst.has(b.key)) - Number(atFirst.has(a.key)));
  return (
    <>
      {props.options.length > FEW && (
        <input
          type="search"
          aria-label="Find a name"
          placeholder="Find a name"
          value={words}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
      )}
      {found.slice(0, limit).map(({ key, name, count }) => (
        <label key={key} class="option">
          <input
            type="checkbox"
            checked={ticked.has(key)}
            onChange={(event) => props.onTick(key, event.currentTarget.checked)}
          />
          <bdi class="grow">{name}</bdi>
          <span class="soft">{counted(count, "message")}</span>
        </label>
      ))}
      {found.length > limit && (
        <button type="button" onClick={() => setLimit(limit + 100)}>
          Show more
        </button>
      )}
    </>
  );
}
