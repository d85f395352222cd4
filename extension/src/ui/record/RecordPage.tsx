import { useMemo, useState } from "preact/hooks";
import { type Entry, type EntryChange, KEEP_DAYS } from "../../domain/entry";
import { tickedEntries } from "../../platform/report-draft";
import { Problem } from "../controls";
import { counted } from "../words";
import { EntryCard } from "./EntryCard";
import { FilterBar } from "./FilterBar";
import { type Filters, matcher, NO_FILTERS } from "./filters";
import { Toolbar } from "./Toolbar";
import { useDraft } from "./use-draft";
import { useEntries } from "./use-entries";
import "./record.css";

const PAGE_SIZE = 50;

/** So that a visit to Get help, or the lock, leaves the list as it was. */
let lastFilters = NO_FILTERS;

export function RecordPage() {
  const { entries, isWhole, error, change, remove, deleted, undoRemoval, forgetRemoval } =
    useEntries();
  if (entries?.length === 0) lastFilters = NO_FILTERS;
  return (
    <>
      <div class="stack intro">
        <h1>My record</h1>
        <p>
          A copy of each post that looked like bullying, kept on this device in case you need it.
          Posts go after {KEEP_DAYS} days unless you save them.
        </p>
      </div>
      {!entries && !error && <p>Opening your record…</p>}
      {isWhole && entries?.length === 0 && (
        <p class="card">
          Nothing here yet. To keep a post that Feedveil missed, right-click it and choose “Save
          this”.
        </p>
      )}
      {!!entries?.length && (
        <EntryList entries={entries} isWhole={isWhole} onChange={change} onDelete={remove} />
      )}
      <div class="stack outcome">
        <Problem error={error} />
        {deleted.length > 0 && (
          <p class="notice warm row" role="status">
            <span class="grow">Deleted {counted(deleted.length, "post")}.</span>
            <button type="button" onClick={undoRemoval}>
              Undo
            </button>
            <button type="button" onClick={forgetRemoval}>
              OK
            </button>
          </p>
        )}
      </div>
    </>
  );
}

function EntryList(props: {
  entries: Entry[];
  isWhole: boolean;
  onChange(id: string, change: EntryChange): void;
  onDelete(ids: string[]): void;
}) {
  const { entries } = props;
  const [filters, setFilters] = useState(lastFilters);
  const [limit, setLimit] = useState(PAGE_SIZE);
  // An entry stays in the list while the user works on it, even if it stops matching.
  const [edited, setEdited] = useState<ReadonlySet<string>>(new Set());
  const [tickedIds, setTickedIds] = useDraft(tickedEntries);
  const ticks = useMemo(() => new Set(tickedIds), [tickedIds]);
  const ticked = useMemo(() => entries.filter(({ id }) => ticks.has(id)), [entries, ticks]);
  const listed = useMemo(() => {
    const matches = matcher(filters, ticks);
    return entries.filter((entry) => matches(entry) || edited.has(entry.id));
  }, [entries, filters, ticks, edited]);
  if (!tickedIds) return null;

  const filter = (next: Filters) => {
    lastFilters = next;
    setFilters(next);
    setEdited(new Set());
    setLimit(PAGE_SIZE);
  };
  const tick = (some: Entry[], isTicked: boolean) => {
    const ids = new Set(some.map(({ id }) => id));
    setTickedIds([...(isTicked ? ticks.union(ids) : ticks.difference(ids))]);
  };
  const keepListed = (id: string) => edited.has(id) || setEdited(new Set([...edited, id]));

  return (
    <>
      <FilterBar filters={filters} onChange={filter} />
      {props.isWhole ? (
        <Toolbar
          total={entries.length}
          listed={listed}
          ticked={ticked}
          onTick={tick}
          onDelete={() => props.onDelete(ticked.map(({ id }) => id))}
        />
      ) : (
        <p class="row toolbar soft">These are the latest posts. The rest are being opened…</p>
      )}
      <ul class="plain stack">
        {listed.slice(0, limit).map((entry) => (
          <EntryCard
            key={entry.id}
            entry={entry}
            isTicked={ticks.has(entry.id)}
            onTick={(isTicked) => {
              keepListed(entry.id);
              tick([entry], isTicked);
            }}
            onChange={(change) => {
              keepListed(entry.id);
              props.onChange(entry.id, change);
            }}
          />
        ))}
      </ul>
      {listed.length > limit && (
        <button type="button" onClick={() => setLimit(limit + PAGE_SIZE)}>
          Show older posts
        </button>
      )}
    </>
  );
}
