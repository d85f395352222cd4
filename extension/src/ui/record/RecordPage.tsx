import { useEffect, useMemo, useState } from "preact/hooks";
import { type Entry, type EntryChange, flat, KEEP_DAYS } from "../../domain/flat-entry";
import { askBackground } from "../../platform/app-api";
import { Problem, Segments } from "../controls";
import { useAttempt, useLoaded } from "../hooks";
import { EntryCard } from "./EntryCard";
import { FILTERS, type Filter, search } from "./search";
import { Toolbar } from "./Toolbar";

const PAGE_SIZE = 50;

const loadEntries = () => askBackground("entries").then((all) => all.map(flat));

export function RecordPage() {
  const { value: entries, setValue: setEntries, error: loadError, reload } = useLoaded(loadEntries);
  const { error, attempt } = useAttempt();
  const [filter, setFilter] = useState<Filter>("all");
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [chosenIds, setChosenIds] = useState<ReadonlySet<string>>(new Set());
  const found = useMemo(() => search(entries ?? [], filter, query), [entries, filter, query]);
  // Only what is in view counts, so that nothing is deleted or exported unseen.
  const chosen = found.filter(({ id }) => chosenIds.has(id));

  useEffect(() => {
    const catchUp = () => document.hidden || reload();
    document.addEventListener("visibilitychange", catchUp);
    return () => document.removeEventListener("visibilitychange", catchUp);
  }, [reload]);

  const choose = (some: Entry[], isChosen: boolean) => {
    const ids = new Set(some.map(({ id }) => id));
    setChosenIds(isChosen ? chosenIds.union(ids) : chosenIds.difference(ids));
  };
  const changeEntry = (id: string, change: EntryChange) => {
    // Shown at once, so that a report made straight after typing a note has the note.
    setEntries((all) => all?.map((entry) => (entry.id === id ? { ...entry, ...change } : entry)));
    void attempt(() => askBackground("changeEntry", { id, change }));
  };
  const deleteChosen = () =>
    attempt(() => askBackground("deleteEntries", { ids: chosen.map(({ id }) => id) }).then(reload));

  return (
    <>
      <div class="stack intro">
        <h1>My record</h1>
        <p>
          A copy of each post that looked like bullying, kept on this device in case you need it.
          Posts go after {KEEP_DAYS} days unless you save them.
        </p>
      </div>
      <Problem error={loadError ?? error} />
      {entries?.length === 0 && (
        <p class="card">
          Nothing here yet. To keep a post that Feedveil missed, right-click it and choose “Save
          this”.
        </p>
      )}
      {!!entries?.length && (
        <>
          <div class="row">
            <input
              class="grow"
              type="search"
              aria-label="Search your record"
              placeholder="Search words, names or notes"
              autoComplete="off"
              value={query}
              onInput={(event) => setQuery(event.currentTarget.value)}
            />
            <Segments legend="Which posts" options={FILTERS} value={filter} onChange={setFilter} />
          </div>
          <Toolbar
            found={found}
            chosen={chosen}
            onChooseAll={(isChosen) => choose(found, isChosen)}
            onDelete={deleteChosen}
          />
          <ul class="plain stack">
            {found.slice(0, limit).map((entry) => (
              <EntryCard
                key={entry.id}
                entry={entry}
                isChosen={chosenIds.has(entry.id)}
                onChoose={(isChosen) => choose([entry], isChosen)}
                onChange={(change) => changeEntry(entry.id, change)}
              />
            ))}
          </ul>
          {found.length > limit && (
            <button type="button" onClick={() => setLimit(limit + PAGE_SIZE)}>
              Show older posts
            </button>
          )}
        </>
      )}
    </>
  );
}
