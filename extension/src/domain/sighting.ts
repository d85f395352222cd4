import { authorKey } from "./author";
import { exactTime, type Message, permalinkOf } from "./message";

/** A message as a page shows it. Seeing it again, in any tab or on any day, adds nothing. */
export interface Sighting {
  /**
   * The background sets `site` and `origin` itself. `id` and `conversation.id` must be the same at
   * every sighting. An `id` that is a web address is a permalink, the same in any conversation.
   */
  message: Message;
  /**
   * A "copy" is a quote or a preview. It is recorded only until the message itself is seen, and
   * its author and conversation are the original's, or unknown. "text" is no message at all, such
   * as a heading or a subtitle: it can be covered, but only the user can put it in the record.
   */
  role: "message" | "copy" | "text";
  /** It may be the user's own. A bully can fake that, so it is covered, but it is not recorded. */
  maybeMine?: boolean;
  /** The page has learnt, since it last sent this, that it is the user's own. Its entry goes. */
  mine?: boolean;
  /** In its chat it comes straight after the sighting before it in this request. */
  follows?: boolean;
}

/** A site's id this long is unique on the site, so it outlasts a chat that is renamed or moved. */
const SITE_WIDE_ID_LENGTH = 16;

/** Equal at every sighting of one message, whatever its text has been edited to. */
export function placeOf(message: Message): unknown[] {
  const { site, conversation, id, author } = message;
  const isSiteWide = message.origin === "page" && (id?.length ?? 0) >= SITE_WIDE_ID_LENGTH;
  if (permalinkOf(message) || isSiteWide) return [site, id];
  return [site, conversation.id, id ?? [authorKey(author), exactTime(message)]];
}
