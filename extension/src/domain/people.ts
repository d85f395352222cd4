/** Who wrote a post, and whether they are on one of the user's lists. */

import { postedTime } from "../evidence/clock";
import type { Post } from "../platform/page-api";
import type { Person } from "./settings";

type Authored = Pick<Post, "handle" | "displayName">;

/** Such as "10:15, 01/02/2027". The order of its parts is unknown, but it never changes. */
const TIME_AND_DATE = /\d+[./-]\d+[./-]\d+/;

/** Anyone can copy a friend's display name, so it counts only where a site shows no handle. */
export function authorOf(post: Authored): string | null {
  return post.handle || post.displayName || null;
}

export function plainName(name: string): string {
  return name
    .replace(/\p{Bidi_Control}/gu, "")
    .trim()
    .replace(/^(@|\/?u\/)/, "")
    .normalize()
    .toLowerCase();
}

export function personFinder(people: Person[], site: string): (post: Authored) => boolean {
  const here = people.filter((person) => person.site === null || person.site === site);
  const names = new Set(here.map((person) => plainName(person.name)));
  return (post) => {
    const author = authorOf(post);
    return author !== null && names.has(plainName(author));
  };
}

/** What tells one post from another. A relative time such as "2h" changes, so it is left out. */
export function postIdentity(post: Post, site: string): string {
  const time =
    postedTime(post.postedAt) ?? (TIME_AND_DATE.test(post.postedAt ?? "") ? post.postedAt : null);
  return JSON.stringify([site, authorOf(post), post.link ?? time, post.text]);
}
