/** The list of what was sent: newest first, with each day's tallies as one count. */

import { type Item, isShared, type Status } from "../../sharing/state";

export interface SentRow {
  key: string;
  /** One report or alert, or a day's tallies. */
  items: [Item, ...Item[]];
  status: Status;
}

export function sentRows(items: Item[]): SentRow[] {
  const groups = Map.groupBy(
    items.filter(({ status }) => status !== "held" && status !== "cancelled").toReversed(),
    (item) => (item.kind === "tally" ? `${item.day} ${isShared(item) || item.status}` : item.id),
  );
  return [...groups].map(([key, group]) => {
    const items = group as SentRow["items"];
    return { key, items, status: items[0].status };
  });
}
