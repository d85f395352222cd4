/** A row of scores, in the columns that docs/bundle.md lists. */

import type { Manifest } from "./bundle";

export type Row = number[];

export function scoreOf(row: Row): number {
  return row[0] ?? 0;
}

/** The highest score among the kinds that can be urgent. */
export function gravityOf(row: Row, { categories, urgent }: Manifest): number {
  return Math.max(...urgent.map((kind) => row[1 + categories.indexOf(kind)] ?? 0));
}

export function categoryScoresOf(row: Row, { categories }: Manifest): number[] {
  return categories.map((_, place) => row[1 + place] ?? 0);
}

/** Format 1 has no columns for these two. */
export function marksOf(row: Row, { categories }: Manifest) {
  const [privacy = 0, foreignness = 0] = row.slice(1 + categories.length);
  return { privacy, foreignness };
}

/** Column by column. */
export function highest(rows: Row[]): Row {
  const [first = [], ...rest] = rows;
  return rest.reduce((best, row) => {
    const [longer, other] = row.length > best.length ? [row, best] : [best, row];
    return longer.map((value, column) => Math.max(value, other[column] ?? value));
  }, first);
}
