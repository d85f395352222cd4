/** The part of an entry that an adult gets. The note in the child's own record is never in it. */

import type { Entry } from "../domain/entry";
import type { Message } from "../domain/message";
import type { Report } from "./protocol/messages";

export const MAX_TEXT_LENGTH = 100_000;
export const MAX_MESSAGE_LENGTH = 2000;

export function reportOf(entry: Entry, shared: Report["shared"]): Report {
  return {
    shared,
    seen_at: new Date(entry.seenAt).toISOString(),
    message: withinLimits(entry.message),
    assessment: entry.assessment && {
      ...entry.assessment,
      model: cut(entry.assessment.model, 100),
    },
    kind: entry.statedCategory,
  };
}

export function isTooLong({ message }: Entry): boolean {
  return [...message.text].length > MAX_TEXT_LENGTH;
}

/** A page's absurd name, address or date must not get the whole report rejected. */
function withinLimits(message: Message): Report["message"] {
  const { text, site, author, conversation, id, time, aimed, origin } = message;
  const at = time ? Date.parse(time.at) : Number.NaN;
  return {
    text,
    site: cut(site, 100),
    author: {
      id: cut(author.id, 200),
      handle: cut(author.handle, 200),
      name: cut(author.name, 200),
      stated: author.stated,
    },
    conversation: {
      id: cut(conversation.id, 2000),
      title: cut(conversation.title, 200),
      address: /^https?:\/\/.{1,1990}$/.test(conversation.address ?? "")
        ? conversation.address
        : null,
    },
    id: cut(id, 2000),
    time: at >= 0 && at < Date.UTC(3000) ? time : null,
    aimed,
    origin,
  };
}

function cut<Text extends string | null>(text: Text, codePoints: number): Text {
  return (text && Array.from(text).slice(0, codePoints).join("")) as Text;
}
