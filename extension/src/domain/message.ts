/** One message, whatever its source. Whatever is unknown is null, never a guess. */

/** Match on `id`, else `handle`, else `name`. Show `name`, else `handle`. */
export interface Author {
  /** The site's own id, which a change of name or picture leaves alone. */
  id: string | null;
  /** Without a leading "@". */
  handle: string | null;
  name: string | null;
  /** It is the user's word, and not the site's. */
  stated: boolean;
}

export interface Conversation {
  id: string | null;
  title: string | null;
  address: string | null;
}

export const PRECISIONS = ["second", "minute", "hour", "day", "week", "month", "year"] as const;
export type Precision = (typeof PRECISIONS)[number];

export interface Time {
  /** ISO 8601, with an offset. */
  at: string;
  precision: Precision;
  /** It is the user's word, and not the site's. */
  stated: boolean;
}

export type Origin = "page" | "import" | "picture" | "typed";

export interface Message {
  text: string;
  /** A name such as "Discord", or a host name. */
  site: string;
  author: Author;
  conversation: Conversation;
  /**
   * Its own identity in the conversation: the site's id or permalink, else one derived from what
   * it shows and its ordinal among equal ones. A repeat has another; a second sighting the same.
   */
  id: string | null;
  time: Time | null;
  /** In the user's messages or chats, a reply to them, on their post, or naming them. */
  aimed: boolean;
  origin: Origin;
}

export const UNKNOWN_AUTHOR: Author = { id: null, handle: null, name: null, stated: false };
export const UNKNOWN_CONVERSATION: Conversation = { id: null, title: null, address: null };

const WEB_ADDRESS = /^https?:\/\//;

export function permalinkOf({ id }: Message): string | null {
  return id !== null && WEB_ADDRESS.test(id) ? id : null;
}

/** Where to open it: its own address, else its conversation's. */
export function linkOf(message: Message): string | null {
  return permalinkOf(message) ?? message.conversation.address;
}

/** The moment of posting, where the source gave it to the minute or better. */
export function exactTime({ time }: Message): number | null {
  const isExact = time && !time.stated && ["second", "minute"].includes(time.precision);
  return isExact ? Date.parse(time.at) : null;
}
