import { CATEGORIES, CATEGORY_IDS } from "../../domain/categories";
import { WORDING } from "../../evidence/phrases";
import { type Filters, NO_FILTERS } from "./filters";

const ONLY = [
  ["urgent", "Urgent"],
  ["aimed", "Aimed at me"],
  ["saved", "Saved"],
  ["ticked", "Ticked"],
] as const;

export function FilterBar(props: { filters: Filters; onChange(filters: Filters): void }) {
  const { filters } = props;
  const change = (name: keyof Filters, value: string | boolean) =>
    props.onChange({ ...filters, [name]: value });
  const field = (name: "query" | "from" | "to") => ({
    value: filters[name],
    onInput: (event: { currentTarget: { value: string } }) =>
      change(name, event.currentTarget.value),
  });
  return (
    <search class="stack filters">
      <input
        type="search"
        aria-label="Search your record"
        placeholder="Search words, names, chats or notes"
        autoComplete="off"
        {...field("query")}
      />
      <div class="row">
        <label class="field grow">
          Kind
          <select
            value={filters.kind}
            onChange={(event) => change("kind", event.currentTarget.value)}
          >
            <option value="">Any kind</option>
            {CATEGORY_IDS.map((id) => (
              <option key={id} value={id}>
                {CATEGORIES[id].name}
              </option>
            ))}
            <option value="none">{WORDING.no_category}</option>
          </select>
        </label>
        <label class="field grow">
          From
          <input type="date" {...field("from")} />
        </label>
        <label class="field grow">
          To
          <input type="date" {...field("to")} />
        </label>
      </div>
      <fieldset class="row only">
        <legend class="unseen">Show only</legend>
        {ONLY.map(([name, label]) => (
          <label key={name} class="row">
            <input
              type="checkbox"
              checked={filters[name]}
              onChange={(event) => change(name, event.currentTarget.checked)}
            />
            {label}
          </label>
        ))}
        <button
          type="button"
          disabled={!Object.values(filters).some(Boolean)}
          onClick={() => props.onChange(NO_FILTERS)}
        >
          Clear filters
        </button>
      </fieldset>
    </search>
  );
}
