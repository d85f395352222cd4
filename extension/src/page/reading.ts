/** Whether a site's rules still fit the page, or generic mode has to take over. */

import type { Reading } from "../platform/page-api";
import type { Posts } from "./posts";
import type { Layout } from "./read/layout";

const KINDS = ["post", "comment", "message"] as const;
/** With fewer pieces of text than this, the page is loading or empty rather than unknown. */
const ENOUGH_TEXT = 3;

export function readingOf(layout: Layout, posts: Posts): Reading {
  const missing = KINDS.filter((kind) => !posts.isOnPage(kind));
  const isExpected = missing.some((kind) => layout.expects(kind));
  if (missing.length < KINDS.length) return isExpected ? "generic" : "rules";
  const hasText = posts.ofKind("generic").size >= ENOUGH_TEXT;
  return isExpected && hasText ? "unrecognised" : "generic";
}
