/** Editors for the settings that are lists. */

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { plainName } from "../../domain/author";
import type { Settings } from "../../domain/settings";
import type { Site } from "../../domain/sites/site";
import { Problem } from "../controls";
import { changeSettings, useAttempt } from "../hooks";
import { toggled } from "../lists";

export function ListEditor<Item>(props: {
  label: string;
  items: Item[];
  describe(item: Item): string;
  onAdd(text: string): Promise<void>;
  onRemove(item: Item): Promise<void>;
  children?: ComponentChildren;
}) {
  const [text, setText] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const { error, attempt } = useAttempt();
  const add = (event: Event) => {
    event.preventDefault();
    void attempt(() => props.onAdd(text.trim()).then(() => setText("")));
  };
  const remove = (item: Item) => {
    // The button is about to go, and would take the keyboard's place with it.
    input.current?.focus();
    void attempt(() => props.onRemove(item));
  };
  return (
    <>
      <form class="row" onSubmit={add}>
        <input
          ref={input}
          class="grow"
          aria-label={props.label}
          placeholder={props.label}
          autoComplete="off"
          required
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        {props.children}
        <button type="submit">Add</button>
      </form>
      <Problem error={error} />
      {props.items.length > 0 && (
        <ul class="plain row">
          {props.items.map((item) => (
            <li key={JSON.stringify(item)} class="chip">
              <bdi>{props.describe(item)}</bdi>
              <button
                type="button"
                aria-label={`Remove ${props.describe(item)}`}
                onClick={() => remove(item)}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** People type several at once. */
function split(text: string): string[] {
  return text
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);
}

export function WordList(props: {
  settings: Settings;
  list: "mutedWords" | "ownNames";
  label: string;
}) {
  const words = props.settings[props.list];
  const save = (next: string[]) => changeSettings({ [props.list]: next });
  return (
    <ListEditor
      label={props.label}
      items={words}
      describe={(word) => word}
      onAdd={(text) => save([...new Set([...words, ...split(text)])])}
      onRemove={(word) => save(toggled(words, word, false))}
    />
  );
}

export function PeopleList(props: {
  settings: Settings;
  sites: Site[];
  list: "mutedPeople" | "trustedPeople";
  label: string;
}) {
  const [site, setSite] = useState<string | null>(null);
  const people = props.settings[props.list];
  const siteName = (id: string | null) =>
    props.sites.find((known) => known.id === id)?.name ?? id ?? "every site";
  const add = (text: string) => {
    const names = new Map(split(text).map((name) => [plainName(name), name]));
    for (const person of people) if (person.site === site) names.delete(plainName(person.name));
    const added = [...names.values()].map((name) => ({ name, site }));
    return changeSettings({ [props.list]: [...people, ...added] });
  };
  return (
    <ListEditor
      label={props.label}
      items={people}
      describe={(person) => `${person.name} on ${siteName(person.site)}`}
      onAdd={add}
      onRemove={(person) => changeSettings({ [props.list]: toggled(people, person, false) })}
    >
      <select
        aria-label="On which site"
        onChange={(event) => setSite(event.currentTarget.value || null)}
      >
        <option value="">Every site</option>
        {props.sites.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </ListEditor>
  );
}
