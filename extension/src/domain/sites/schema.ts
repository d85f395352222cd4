/** What a file in sites/ may hold. docs/sites.md explains each key. */

import * as v from "valibot";

/** Selectors are pasted into a style sheet, so they must not be able to end their rule. */
const selector = v.pipe(v.string(), v.nonEmpty(), v.regex(/^[^{};\\]+$/, "Not a CSS selector"));

const pattern = v.pipe(
  v.string(),
  v.check((source) => {
    try {
      return Boolean(new RegExp(source, "u"));
    } catch {
      return false;
    }
  }, "Not a regular expression"),
);

const lookup = v.union([
  v.strictObject({ path: pattern, unless: v.optional(selector) }),
  v.strictObject({ address: pattern }),
  v.strictObject({
    within: v.optional(selector),
    select: v.optional(selector),
    attribute: v.optional(v.string()),
    style: v.optional(v.string()),
    pattern: v.optional(pattern),
  }),
]);

const lookups = v.optional(v.pipe(v.array(lookup), v.nonEmpty()));

/** Only here may a rule read a cookie, since who the user is never leaves the page. */
const userLookups = v.optional(
  v.pipe(v.array(v.union([lookup, v.strictObject({ cookie: v.string(), pattern })])), v.nonEmpty()),
);

const postRule = v.strictObject({
  kind: v.picklist(["post", "comment", "message", "quote", "preview"]),
  text: v.pipe(v.array(selector), v.nonEmpty()),
  container: v.optional(selector),
  ignore: v.optional(selector),
  typedQuote: v.optional(selector),
  authorId: lookups,
  handle: lookups,
  displayName: lookups,
  authorFrom: v.optional(v.picklist(["earlier", "later"])),
  startsWithName: v.optional(v.boolean()),
  conversationId: lookups,
  conversationTitle: lookups,
  link: lookups,
  id: lookups,
  live: v.optional(v.boolean()),
  postedAt: lookups,
  mine: lookups,
  maybeMine: lookups,
  to: lookups,
  toMe: lookups,
});

const siteFile = v.strictObject({
  name: v.pipe(v.string(), v.nonEmpty()),
  optional: v.optional(v.boolean()),
  hosts: v.array(v.pipe(v.string(), v.regex(/^[a-z0-9.-]+$/, "Not a bare host name"))),
  anyHost: v.optional(v.boolean()),
  myId: userLookups,
  me: userLookups,
  myName: userLookups,
  private: lookups,
  expect: v.optional(v.strictObject({ post: lookups, comment: lookups, message: lookups })),
  posts: v.array(postRule),
});

export type Lookup = v.InferOutput<typeof lookup>;
export type UserLookup = NonNullable<v.InferOutput<typeof userLookups>>[number];
export type PostRule = v.InferOutput<typeof postRule>;
export type PostKind = PostRule["kind"];
export type SiteFile = v.InferOutput<typeof siteFile>;
export type SiteRule = SiteFile & { id: string };

/** Checks `{file stem: file content}`, as an update carries it. Throws, naming each fault. */
export function parseRules(files: unknown): SiteRule[] {
  const result = v.safeParse(v.record(v.string(), siteFile), files);
  if (!result.success)
    throw new Error(`The site rules are damaged.\n${v.summarize(result.issues)}`);
  return Object.entries(result.output).map(([id, file]) => ({ id, ...file }));
}
