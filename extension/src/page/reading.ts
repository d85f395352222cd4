/** How well a site's rules fit the page as it is now. */

import type { Reading } from "../platform/page-api";
import type { Posts } from "./posts";
import type { Layout } from "./read/layout";

const KINDS = ["post", "comment", "message"] as const;

/** Whether messages may be on the page that the rules do not find. */
export function missesMessages(layout: Layout, posts: Posts): boolean {
  const missing = KINDS.filter((kind) => !posts.isOnPage(kind));
  if (layout.isKnownSite) return missing.some((kind) => layout.expects(kind));
  return missing.length === KINDS.length;
}

/** An empty chat looks just like a redesign, until bullying turns up where no rule expects it. */
export function readingOf(layout: Layout, posts: Posts): Reading {
  if (!layout.seeksMessages) return "rules";
  if (!layout.isKnownSite) return "generic";
  for (const { content, decision } of posts.ofKind("unruled")) {
    if (content?.role === "message" && decision?.cover?.reason === "bullying")
      return "unrecognised";
  }
  return "rules";
}
