/** Reads text that no rule claims. */

import { UNKNOWN_AUTHOR, UNKNOWN_CONVERSATION } from "../../domain/message";
import { readBlock } from "./blocks";
import type { Content } from "./content";
import type { Layout } from "./layout";
import { isNeverMessage, rowOf } from "./rows";
import { leadingName, leadingWord, markedName, typedName, withoutColon } from "./sender";
import { hasWords } from "./text";

export function plainText(text: string, apart: Element[] = []): Content {
  return {
    text,
    role: "text",
    mayBeMessage: false,
    author: UNKNOWN_AUTHOR,
    isSigned: false,
    mine: false,
    conversation: UNKNOWN_CONVERSATION,
    id: null,
    postedAt: null,
    seenAt: Date.now(),
    apart,
    name: null,
  };
}

export function readAsText(block: Element, layout: Layout): Content {
  const apart: Element[] = [];
  return plainText(readBlock(block, layout, apart), apart);
}

/** While the rules account for the page's messages, all other text is the site's own. */
export function readUnruled(block: Element, layout: Layout): Content {
  const plain = readAsText(block, layout);
  if (!plain.text || !layout.seeksMessages) return plain;

  const mayBeMessage = !isNeverMessage(block);
  const isOpen = mayBeMessage && !layout.isKnownSite;
  const sender = isOpen ? leadingName(block) : null;
  const isLine = sender || (isOpen && typedName(plain.text));
  const row = rowOf(block, plain.text, layout.isKnownSite) ?? (isLine && block);
  if (!row) return { ...plain, mayBeMessage: mayBeMessage && hasWords(plain.text, 2) };
  const marked = markedName(row, block);
  // A row that marks its author outranks a name in the text, which a bully may have typed.
  const name = marked ?? sender?.name ?? null;
  const nameElement = marked ? null : (sender?.element ?? leadingWord(block));
  const apart = nameElement ? [nameElement] : [];
  const withoutName = nameElement && withoutColon(readBlock(block, layout, apart));
  return {
    ...plain,
    // A word that is not surely a name stays in sight, but is read with the message all the same.
    ...(withoutName && { text: sender ? withoutName : plain.text, apart, name: nameElement }),
    role: "message",
    author: { ...UNKNOWN_AUTHOR, name },
    isSigned: name !== null,
    conversation: layout.conversation(),
    postedAt: timeIn(row),
  };
}

function timeIn(row: Element): string | null {
  const times = row.querySelectorAll("time[datetime]");
  return times.length === 1 ? (times[0]?.getAttribute("datetime") ?? null) : null;
}
