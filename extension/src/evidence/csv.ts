/** The chosen entries as a CSV file that is safe to open in a spreadsheet. */

import type { Entry } from "../domain/flat-entry";
import { oldestFirst } from "./order";

const yesOrNo = (value: boolean) => (value ? "yes" : "no");

const COLUMNS: Record<string, (entry: Entry) => string | null> = {
  seen_at: (entry) => new Date(entry.seenAt).toISOString(),
  posted_at: (entry) => entry.postedAt,
  site: (entry) => entry.site,
  handle: (entry) => entry.handle,
  display_name: (entry) => entry.displayName,
  text: (entry) => entry.text,
  link: (entry) => entry.link,
  category: (entry) => entry.category,
  urgent: (entry) => yesOrNo(entry.urgent),
  aimed: (entry) => yesOrNo(entry.aimed),
  confirmed: (entry) => yesOrNo(entry.confirmed),
  model_version: (entry) => entry.modelVersion,
  note: (entry) => entry.note,
};

/**
 * Where a formula could begin: at the start, and after a semicolon, tab or line break, where a
 * spreadsheet set to another separator starts a new cell whatever the quotes say.
 */
const FORMULA_START = /(^|[;\t\r\n])(?=(?:[^\S\t\r\n]|["\p{Cf}])*[=+\-@＝＋－＠])/gu;
/** Without it, Excel reads UTF-8 as a local code page and breaks every emoji. */
const BYTE_ORDER_MARK = "\uFEFF";

function cell(value: string | null): string {
  return `"${(value ?? "").replace(FORMULA_START, "$1'").replaceAll('"', '""')}"`;
}

export function reportCsv(entries: Entry[]): string {
  const rows = oldestFirst(entries).map((entry) =>
    Object.values(COLUMNS).map((read) => read(entry)),
  );
  const lines = [Object.keys(COLUMNS), ...rows].map((row) => `${row.map(cell).join(",")}\r\n`);
  return BYTE_ORDER_MARK + lines.join("");
}
