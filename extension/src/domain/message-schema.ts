/** Checks a message that comes from outside. Bullies write its parts, and so do their files. */

import * as v from "valibot";
import { type Message, PRECISIONS } from "./message";

const MAX_DETAIL_LENGTH = 2000;

const Text = v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_DETAIL_LENGTH));

/** An absurd name, address or time becomes unknown. To refuse it would lose its whole batch. */
function orUnknown<Schema extends v.GenericSchema>(schema: Schema) {
  return v.fallback(v.nullable(schema), null);
}

const Detail = orUnknown(Text);
const Flag = v.optional(v.boolean(), false);
const Instant = v.pipe(
  v.string(),
  v.isoTimestamp(),
  v.check((at) => Date.parse(at) >= 0),
);

export const MessageSchema = v.object({
  text: v.string(),
  site: v.fallback(Text, ""),
  author: v.object({ id: Detail, handle: Detail, name: Detail, stated: Flag }),
  conversation: v.object({
    id: Detail,
    title: Detail,
    address: orUnknown(v.pipe(Text, v.url(), v.regex(/^https?:\/\//))),
  }),
  id: Detail,
  time: orUnknown(v.object({ at: Instant, precision: v.picklist(PRECISIONS), stated: Flag })),
  aimed: v.boolean(),
  origin: v.optional(v.picklist(["page", "import", "picture", "typed"]), "page"),
}) satisfies v.GenericSchema<unknown, Message>;
