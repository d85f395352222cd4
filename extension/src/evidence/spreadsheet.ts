/** The report's exhibits as a CSV file that is safe to open in a spreadsheet. */

import SPREADSHEET from "../../../core/feedveil/contract/spreadsheet.json";
import { shownName } from "../domain/author";
import type { Time } from "../domain/message";
import { arrange, type Row } from "./arrangement";
import { type Clock, clockIn, hasClock } from "./clock";
import { type Exhibit, flaggedAs, isCounted } from "./exhibit";
import { webLink } from "./phrases";

const FORMULA_START = new RegExp(SPREADSHEET.formula_start, "g");
/** Without it, Excel reads UTF-8 as a local code page and breaks every emoji. */
const BYTE_ORDER_MARK = "\uFEFF";

type Cell = string | number | boolean | null | undefined;

/** With the report's order and numbers. */
export function reportCsv(exhibits: Exhibit[], timeZone?: string): string {
  const clock = clockIn(timeZone);
  const { conversations, incidents } = arrange(exhibits, clock);
  const rows = [...conversations.flat(), ...incidents].map((row) => {
    const cells = cellsOf(row, clock);
    return SPREADSHEET.columns.map((column) => cells[column]);
  });
  const lines = [SPREADSHEET.columns, ...rows].map((row) => `${row.map(written).join(",")}\r\n`);
  return (BYTE_ORDER_MARK + lines.join("")).toWellFormed();
}

function cellsOf(row: Row, clock: Clock): Record<string, Cell> {
  const { exhibit } = row;
  const { message } = exhibit;
  const { author, time } = message;
  const stated = [
    author.stated && "sender",
    time?.stated && "time",
    row.category && row.category !== flaggedAs(exhibit) && "category",
  ];
  return {
    seen_at: exhibit.seenAt ? new Date(exhibit.seenAt).toISOString() : null,
    posted_at: time ? posted(time, clock) : exhibit.timeInWords,
    site: message.site,
    handle: author.handle,
    display_name: author.name,
    text: message.text,
    link: webLink(exhibit.link || message.id),
    category: row.category,
    urgent: row.urgent,
    aimed: message.aimed,
    confirmed: !!exhibit.confirmed,
    model_version: exhibit.assessment?.model,
    note: exhibit.note,
    number: row.number,
    counted: isCounted(exhibit),
    sender: row.account?.name ?? shownName(author),
    sender_id: author.id,
    conversation: message.conversation.title,
    conversation_link: message.conversation.address,
    posted_precision: time?.precision,
    origin: message.origin,
    account_by: exhibit.accountBy,
    users_word: stated.filter(Boolean).join(" "),
  };
}

function posted(time: Time, clock: Clock): string {
  const { date, timeOfDay, offset } = clock.read(time);
  return hasClock(time) ? `${date}T${timeOfDay}${offset}` : date;
}

function written(cell: Cell): string {
  if (typeof cell === "boolean") return cell ? '"yes"' : '"no"';
  return `"${String(cell ?? "")
    .replace(FORMULA_START, "$1'")
    .replaceAll('"', '""')}"`;
}
