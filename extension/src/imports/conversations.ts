/** The second step of an import: with the user's answers, the messages themselves. */

import { authorKey, plainName } from "../domain/author";
import type { Conversation, Message } from "../domain/message";
import type { Chat } from "./chats/merge";
import { type DateOrder, type OffsetAt, offsetsIn } from "./chats/times";
import type { ChatExport } from "./read-export";

export interface Answers {
  /** Keys from `people`. */
  me: string[];
  /** Needed if `dateOrders` is not empty. */
  dateOrder?: DateOrder;
  timeZone: string;
  /** Ids from `chats`. All of them by default. */
  chats?: string[];
}

export interface ImportedConversation {
  site: string;
  conversation: Conversation;
  /** Oldest first. */
  messages: Message[];
  /** Which of them are her own. Those are context, and are never to be flagged. */
  mine: boolean[];
}

export function conversationsOf(found: ChatExport, answers: Answers): ImportedConversation[] {
  if (found.dateOrders.length > 0 && !answers.dateOrder) {
    throw new Error("These dates can be read in several ways, so the user must choose one.");
  }
  const offsetAt = offsetsIn(answers.timeZone);
  const myNames = found.people.filter(({ key }) => answers.me.includes(key)).map((p) => p.name);
  return found.content
    .filter(({ key }) => answers.chats?.includes(key) ?? true)
    .map((chat) => conversationOf(chat, answers, myNames.map(plainName), offsetAt));
}

function conversationOf(
  { site, id, title, drafts }: Chat,
  { me, dateOrder }: Answers,
  myNames: string[],
  offsetAt: OffsetAt,
): ImportedConversation {
  const conversation = { id, title, address: null };
  const isMine = drafts.map(({ author }) => me.includes(authorKey(author) ?? ""));
  const myIds = new Set(drafts.filter((_, index) => isMine[index]).map((draft) => draft.id));
  const repeats = new Map<string, number>();
  let instant = 0;
  const rows = drafts.map(({ stamp, orders, author, text, ...draft }, index) => {
    const clock = stamp?.readings[orders.find((each) => each === dateOrder) ?? orders[0] ?? "dmy"];
    let time: Message["time"] = null;
    if (stamp && clock !== undefined) {
      const offset = stamp.offset ?? offsetAt(clock, instant);
      instant = clock - offset * 60_000;
      time = { at: written(clock, offset), precision: stamp.precision, stated: false };
    }
    // The zone is no part of it, so that a second import with another zone adds nothing.
    const likeness = `${clock ?? 0}-${draft.checksum}`;
    repeats.set(likeness, (repeats.get(likeness) ?? 0) + 1);
    const mine = isMine[index] ?? false;
    const isForMe =
      !draft.isPublic ||
      (draft.replyTo !== null && myIds.has(draft.replyTo)) ||
      myNames.some((name) => isNamed(name, text));
    const message: Message = {
      text,
      site,
      author,
      conversation,
      id: draft.id ?? `${likeness}-${repeats.get(likeness)}`,
      time,
      aimed: !mine && isForMe,
      origin: "import",
    };
    return { message, mine, instant };
  });
  rows.sort((a, b) => a.instant - b.instant);
  const messages = rows.map(({ message }) => message);
  return { site, conversation, messages, mine: rows.map(({ mine }) => mine) };
}

function isNamed(name: string, text: string): boolean {
  const spaced = (words: string) =>
    ` ${words
      .toLowerCase()
      .replace(/[ -/:-@\n’]+/g, " ")
      .trim()} `;
  return spaced(text).includes(spaced(name));
}

function written(clock: number, offset: number): string {
  const ahead = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return `${new Date(clock).toISOString().slice(0, 19)}${offset < 0 ? "-" : "+"}${ahead}`;
}
