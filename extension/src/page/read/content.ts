import type { Author, Conversation } from "../../domain/message";
import type { Sighting } from "../../domain/sighting";

/** What a text's own markup says. Whom it is aimed at also depends on the rest of the page. */
export interface Content {
  text: string;
  role: Sighting["role"];
  /** It is not recorded, but on a site with no rule it is worth holding like a message. */
  mayBeMessage: boolean;
  author: Author;
  /** It names its author itself, and not through another row of its run. */
  isSigned: boolean;
  /** The page draws it as one of the user's own. */
  mine: boolean;
  conversation: Conversation;
  /** Its permalink, or the site's id for it. */
  id: string | null;
  /** As the site prints it. */
  postedAt: string | null;
  seenAt: number;
  /** What is in its element but is not its text, and stays in sight when it is covered. */
  apart: Element[];
  /** The one of those that is its sender's name, which has to be checked by itself. */
  name: Element | null;
}
