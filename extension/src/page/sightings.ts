/** Turns what was read of a post into the whole message that the background takes. */

import { authorKey } from "../domain/author";
import { type Author, UNKNOWN_AUTHOR, UNKNOWN_CONVERSATION } from "../domain/message";
import type { Sighting } from "../domain/sighting";
import type { Posts } from "./posts";
import { Audience } from "./read/audience";
import type { Content } from "./read/content";
import { Identities } from "./read/identity";
import type { Layout } from "./read/layout";
import { Dates } from "./read/time";
import type { TrackedPost } from "./tracked-post";

const MAX_REMEMBERED = 10_000;

export function sightingOfText(text: string, author = UNKNOWN_AUTHOR): Sighting {
  const unknown = { site: "", conversation: UNKNOWN_CONVERSATION, id: null, time: null };
  return { role: "text", message: { ...unknown, text, author, aimed: false, origin: "page" } };
}

export class Sightings {
  /** Typed in the settings. Null until the background has said hello. */
  ownNames: string[] | null = null;
  private user = UNKNOWN_AUTHOR;
  private readonly dates = new Dates(navigator.language);
  private readonly identities: Identities;
  /** By id, for rows that are built again without the header that named their sender. */
  private readonly authors = new Map<string, Author>();
  /** The ids of those that may be in the record, in case one proves to be the user's own. */
  private readonly reported = new Set<string>();

  constructor(
    private readonly layout: Layout,
    private readonly posts: Posts,
  ) {
    this.identities = new Identities(posts);
  }

  /** True if there is news. A page can show the user after its posts, or only in an open menu. */
  lookForUser(): boolean {
    const [before, now] = [this.user, this.layout.user()];
    if (authorKey(now) === null || JSON.stringify(now) === JSON.stringify(before)) return false;
    this.user = now;
    return true;
  }

  audience(): Audience {
    return new Audience(this.layout, this.user, this.ownNames ?? []);
  }

  /** True if it shows how to read dates that could not be read before. */
  learnFrom({ postedAt }: Content): boolean {
    return postedAt !== null && this.dates.learnFrom(postedAt);
  }

  noteFlagged({ message, role }: Sighting): void {
    if (role === "message" && message.id) this.reported.add(message.id);
  }

  /** Null for the user's own post, which stays in the page unless it has to be withdrawn. */
  of(post: TrackedPost, read: Content, audience: Audience): Sighting | null {
    if (!read.text) return null;
    const id = this.identities.of(post, read);
    const content = { ...read, author: this.authorOf(post, read, id) };
    const { text, author, postedAt, seenAt, conversation } = content;
    const wrote = audience.wrote(post, content);
    if (wrote === "yes" && !(id && this.reported.delete(id))) return null;

    // A post that lingers from another screen is not on whatever the user has opened since.
    const earlier = post.address === location.href ? null : post.sent;
    const aimed = earlier?.message.aimed ?? audience.isAimedAt(post, content);
    const time = postedAt ? this.dates.timeOf(postedAt, seenAt) : null;
    const message = {
      text,
      site: "",
      author,
      conversation,
      id,
      time,
      aimed,
      origin: "page",
    } as const;
    if (wrote === "yes") return { message, role: content.role, mine: true };

    const original = this.layout.isTypedQuote(post.rule) && this.quoted(content);
    if (original) return { role: "copy", message: { ...message, ...original, time: null } };
    const awaitsHeader = post.awaitsHeaderUntil !== null && authorKey(author) === null;
    const maybeMine = wrote === "maybe" || awaitsHeader;
    return { message, role: content.role, ...(maybeMine && { maybeMine }) };
  }

  private authorOf(post: TrackedPost, { author }: Content, id: string | null): Author {
    if (!post.rule?.authorFrom || !id) return author;
    if (authorKey(author) === null) return this.authors.get(id) ?? author;
    if (this.authors.size > MAX_REMEMBERED) this.authors.clear();
    this.authors.set(id, author);
    return author;
  }

  /** Anyone can type ">" before an attack, so only someone else's words on the page are a quote. */
  private quoted({ text, author }: Content): Pick<Content, "author" | "id"> | null {
    for (const { content, rule } of this.posts.all()) {
      if (content?.role !== "message" || this.layout.isTypedQuote(rule)) continue;
      const isOthers = authorKey(content.author) !== authorKey(author);
      if (isOthers && content.text.includes(text))
        return { author: content.author, id: content.id };
    }
    return null;
  }
}
