/** Gives each message an id that is the same at every sighting, and another for each repeat. */

import { authorKey } from "../../domain/author";
import type { Posts } from "../posts";
import type { TrackedPost } from "../tracked-post";
import type { Content } from "./content";
import { Repeats, type Row } from "./repeats";
import { isFixed } from "./time";

/** How many rows on either side are numbered together with one. */
const MAX_LINE = 48;
const HASHED_LENGTH = 2000;

/** A slot outlives its row, so it must not keep the row's elements alive. */
class PostRow implements Row {
  slot: Row["slot"];
  private readonly post: WeakRef<TrackedPost>;

  constructor(
    readonly key: string,
    post: TrackedPost,
  ) {
    this.post = new WeakRef(post);
  }

  isShown(): boolean {
    const post = this.post.deref();
    return post?.row === this && post.element.isConnected;
  }
}

export class Identities {
  private readonly repeats = new Repeats();

  constructor(private readonly posts: Posts) {}

  /** The site's own permalink or id, or else one made from what the message shows. */
  of(post: TrackedPost, content: Content): string | null {
    if (content.id || content.role !== "message") return content.id;
    const row = rowOf(post, content);
    if (!row.slot) {
      if (post.isInChat) this.placeLine(post, row);
      else this.repeats.placeAnywhere(row);
    }
    return `${row.key}-${row.slot?.ordinal}`;
  }

  private placeLine(post: TrackedPost, row: Row): void {
    const [earlier, before] = this.unplaced(post, "earlier");
    const [later, after] = this.unplaced(post, "later");
    this.repeats.placeInOrder([...earlier.reverse(), row, ...later], before?.slot, after?.slot);
  }

  /** The rows on one side that have no number yet, and the first that has. */
  private unplaced(start: TrackedPost, side: "earlier" | "later"): [Row[], Row?] {
    const rows: Row[] = [];
    let post = this.posts.beside(start, side);
    while (post?.content && rows.length < MAX_LINE) {
      const row = rowOf(post, post.content);
      if (row.slot) return [rows, row];
      rows.push(row);
      post = this.posts.beside(post, side);
    }
    return [rows];
  }
}

function rowOf(post: TrackedPost, content: Content): Row {
  const { text, author, postedAt, conversation } = content;
  const key = hash([
    conversation.id,
    text.slice(0, HASHED_LENGTH),
    // An author who is read from another row may become known only later.
    post.rule?.authorFrom ? null : authorKey(author),
    postedAt && isFixed(postedAt) ? postedAt : null,
    // A live chat keeps no history, so the same line on another day is another message.
    post.rule?.live ? new Date(content.seenAt).toDateString() : null,
  ]);
  if (post.row?.key !== key) post.row = new PostRow(key, post);
  return post.row;
}

/** FNV-1a. It only has to tell apart the messages of one conversation. */
function hash(parts: (string | null)[]): string {
  const text = JSON.stringify(parts);
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(36);
}
