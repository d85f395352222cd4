/** Finds the row that already stands for a post, or for another copy of it. */

import { authorOf, postIdentity } from "../domain/people";
import type { Post } from "../platform/page-api";
import { database, type Row } from "./database";
import { fingerprint } from "./vault";

/** A quote, a preview or an unsigned text, which may be a copy of a post that is logged in full. */
export function isVague(post: Post): boolean {
  return post.echo || (authorOf(post) === null && post.link === null);
}

export type RowKeys = Pick<Row, "postKey" | "textKey">;

export async function findRow(post: Post, site: string): Promise<{ row?: Row; keys: RowKeys }> {
  const db = await database();
  const textKey = await fingerprint([site, post.text]);
  if (isVague(post)) {
    const rows = await db.getAllFromIndex("entries", "textKey", textKey);
    // An unsigned message to the user is no copy of a stranger's post with the same words.
    const isStrangers = (row: Row) =>
      row.shelf === "other" && row.postKey !== textKey && row.sealed && !row.aimedByUser;
    const row =
      rows.find((row) => !isStrangers(row)) ?? (post.aimed && !post.echo ? undefined : rows[0]);
    return { row, keys: { postKey: textKey, textKey } };
  }
  const keys = { postKey: await fingerprint(postIdentity(post, site)), textKey };
  const same = await db.getFromIndex("entries", "postKey", keys.postKey);
  if (same) return { row: same, keys };
  const vagueCopy = await db.getFromIndex("entries", "postKey", textKey);
  return { row: vagueCopy?.sealed ? vagueCopy : undefined, keys };
}
