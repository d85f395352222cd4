/** The page itself as a conversation, for messages whose rule names none. */

import type { Conversation } from "../../domain/message";
import { pageAttribute, TEXT } from "../veil/overrides";

const ID = /^[\w-]{0,24}\d[\w-]{0,24}$/;
const TRACKING = /^utm_|clid$|^(page|start|sid|token|q|query|search)$/i;
/** Such as the count of unread messages. */
const TITLE_PREFIX = /^\(\d+\+?\)\s*/;

/** The address can reach a parent, so it keeps ids and leaves out what the user searched for. */
function pageAddress(isKnownSite: boolean): string | null {
  const url = URL.parse(document.URL.startsWith("http") ? document.URL : document.baseURI);
  if (!url?.protocol.startsWith("http")) return null;
  const ids = [...url.searchParams].filter(
    ([name, value]) => !TRACKING.test(name) && ID.test(value),
  );
  // The large sites name a chat in the path, and a forum often names its thread in the query.
  url.search = isKnownSite ? "" : String(new URLSearchParams(ids));
  if (!/^#[/!]/.test(url.hash)) url.hash = "";
  return url.href;
}

export function pageConversation(isKnownSite: boolean): Conversation {
  const address = pageAddress(isKnownSite);
  const url = URL.parse(address ?? "");
  const element = url?.search === location.search && document.head?.querySelector("title");
  const title = element && pageAttribute(element, TEXT)?.trim().replace(TITLE_PREFIX, "");
  // Without the host, which a site may have several of.
  const id = url && url.pathname.replace(/(?<=.)\/$/, "") + url.search + url.hash;
  return { id, title: title || null, address };
}
