/** Turns what the page's readers give into a sighting, until they give messages themselves. */

import type { Sighting } from "../domain/sighting";

export interface Post {
  text: string;
  handle: string | null;
  displayName: string | null;
  link: string | null;
  postedAt: string | null;
  aimed: boolean;
  echo: boolean;
  maybeMine?: boolean;
}

export function sightingOf(post: Post): Sighting {
  const { text, handle, displayName: name, link, postedAt: at, aimed, echo, maybeMine } = post;
  return {
    message: {
      text,
      site: "",
      author: { id: null, handle, name, stated: false },
      conversation: { id: null, title: null, address: null },
      id: link,
      time: at ? { at, precision: "second", stated: false } : null,
      aimed,
      origin: "page",
    },
    role: echo ? "copy" : "message",
    maybeMine,
  };
}
