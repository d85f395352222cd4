/** One file of an export, as the messages that people typed in it. */

import EXPORTS from "../../../../core/feedveil/contract/exports.json";
import type { Author } from "../../domain/message";
import { Refusal } from "../refusal";
import { type Source, textOf } from "./files";
import { type Format, pattern, recognise, trim, without } from "./formats";
import { withoutEntities, xmlThread } from "./markup";
import { batchesOf, type Pause } from "./pace";
import { fieldsOf, type Thread, threadsOf } from "./syntaxes";
import { type DateOrder, possibleOrders, readStamp, type Stamp } from "./times";

/** A message before the user has said who she is, and how to read its time. */
export interface Draft {
  chat: string;
  title: string | null;
  isPublic: boolean;
  author: Author;
  isOwners: boolean;
  id: string | null;
  replyTo: string | null;
  stamp: Stamp | null;
  text: string;
}

export interface Document {
  format: Format;
  path: string;
  site: string;
  /** In the order that they were sent, as far as the file shows it. */
  drafts: Draft[];
  orders: DateOrder[];
  warnings: string[];
}

const HEAD_CHARACTERS = 100_000;

export async function readDocument(
  source: Source,
  pause: Pause,
  onBytes: (count: number) => void,
): Promise<Document> {
  const { path } = source;
  const isHuge = source.size > EXPORTS.limits.file_bytes;
  let text = "";
  let format: Format | undefined;
  for await (const piece of textOf(source, pause, onBytes)) {
    const hadHead = text.length > HEAD_CHARACTERS;
    text += piece;
    if (hadHead || text.length <= HEAD_CHARACTERS) continue;
    format = recognise(path, text);
    if (isHuge || format?.syntax === "xml" || text.includes("\0\0")) break;
  }
  text = text.replace(/\r\n?/g, "\n");
  format = recognise(path, text);
  if (!format) throw new Refusal("unknown", path);
  if (format.refusal) throw new Refusal(format.refusal, path);
  if (isHuge && format.syntax !== "xml") throw new Refusal("too-large", path);
  try {
    const threads =
      format.syntax === "xml"
        ? [await xmlThread(textOf(source, pause, onBytes))]
        : await threadsOf(format, text, pause);
    return await documentOf(format, path, text.slice(0, HEAD_CHARACTERS), threads, pause);
  } catch (error) {
    await pause();
    throw error instanceof Refusal ? error : new Refusal("damaged", path);
  }
}

async function documentOf(
  format: Format,
  path: string,
  head: string,
  threads: Thread[],
  pause: Pause,
): Promise<Document> {
  const named = namesOf(format, path, head);
  const all: Draft[][] = [];
  for (const thread of threads) all.push(await draftsOf(format, thread, named, pause));
  const drafts = all.flat();
  const orders = possibleOrders(
    threads.flatMap((thread, index) => thread.stamps ?? all[index]?.map((d) => d.stamp) ?? []),
  );
  const warning = (code: keyof typeof EXPORTS.warnings) =>
    EXPORTS.warnings[code].replace("{file}", () => path);
  const warnings = [
    drafts.length > 0 && format.warning,
    threads.some((thread) => thread.hasUnreadStart) && warning("unread-start"),
    drafts.some(({ stamp }) => !stamp?.readings[orders[0] ?? "dmy"]) && warning("unread-times"),
  ].filter((each) => typeof each === "string");
  const { site } =
    format.sites?.find(
      (sign) => pattern(sign.path ?? "").test(path) && pattern(sign.content ?? "").test(head),
    ) ?? format;
  return { format, path, site, drafts, orders, warnings };
}

type Names = { chat?: string; title?: string; file: string };

function namesOf(format: Format, path: string, head: string): Names {
  const found = [
    ...(format.name_in_path ?? []).map((each) => pattern(each).exec(path)),
    format.name_in_text ? pattern(format.name_in_text).exec(head) : null,
  ].find(Boolean);
  const file = path
    .replace(/(?: ?\(\d+\))?(?:\.\w+)?(?:\/_chat\.txt)?$/, "")
    .split("/")
    .at(-1);
  return { ...found?.groups, file: file ?? "" };
}

async function draftsOf(format: Format, thread: Thread, named: Names, pause: Pause) {
  const words = (value: unknown) => asText(format, value);
  const name = (value: unknown) => trim(words(value).replace(/\p{Bidi_Control}/gu, "")) || null;
  const chatName = (value: unknown) => name(without(format.name_strip, name(value) ?? ""));
  const threadTitle = chatName(thread.title) ?? name(named.title);
  const threadChat = chatName(thread.chat) ?? name(named.chat) ?? threadTitle;
  const drafts: Draft[] = [];
  for await (const batch of batchesOf(thread.records, pause)) {
    for (const fields of fieldsOf(format, batch)) {
      const author = {
        id: name(fields.sender_id),
        handle: name(fields.handle),
        name: name(fields.sender),
        stated: false,
      };
      const text = typedWords(format, words(fields.text), author.name ?? "");
      if (!text) continue;
      const stamp = readStamp(trim(words(fields.time)));
      if (stamp && format.utc) stamp.offset ??= 0;
      drafts.push({
        chat: threadChat ?? name(fields.title) ?? named.file,
        title: name(fields.title) ?? threadTitle ?? (threadChat ? null : named.file),
        isPublic: thread.public === true,
        author,
        isOwners: Boolean(fields.mine),
        id: name(fields.id),
        replyTo: name(fields.reply_to),
        stamp,
        text,
      });
    }
  }
  markOwner(drafts, name(thread.owner), chatName(thread.partner));
  const [first = 0, last = 0] = [drafts[0], drafts.at(-1)].map((d) => d?.stamp?.readings.dmy);
  return format.newest_first && first >= last ? drafts.reverse() : drafts;
}

function asText(format: Format, value: unknown): string {
  if (typeof value === "number") return String(value);
  if (typeof value !== "string") return "";
  const text = format.repair === "bytes" ? repaired(value) : value;
  const plain = format.repair === "entities" ? withoutEntities(text) : text;
  return plain.replace(/\p{Surrogate}/gu, "\ufffd");
}

/** Meta writes each byte of UTF-8 as a character of its own. */
function repaired(text: string): string {
  if (!/[\x80-\xff]/.test(text) || /[\u0100-\uffff]/.test(text)) return text;
  try {
    const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return text;
  }
}

/** What is left without the app's own words. A notice that names someone must name its sender. */
function typedWords(format: Format, body: string, sender: string): string {
  const whole = trim(`.${body}`).slice(1);
  const text = trim(format.strip.reduce((left, each) => left.replace(pattern(each), ""), whole));
  const isNotice = format.notices.some((notice) => {
    const found = pattern(notice).exec(text);
    const who = found?.groups?.who ?? "You";
    return found && (who === "You" || sender.includes(who));
  });
  return isNotice ? "" : text;
}

/** The owner is named outright, or is the one other voice in a chat with a named partner. */
function markOwner(drafts: Draft[], owner: string | null, partner: string | null): void {
  const is = ({ id, handle, name }: Author, who: string | null) =>
    who !== null && [id, handle, name].includes(who);
  const theirs = drafts.find(({ author }) => is(author, partner))?.author;
  const others = drafts.filter(({ author }) => !is(author, partner) && !author.id === !theirs?.id);
  const voices = new Set(others.map(({ author }) => author.id ?? author.handle ?? author.name));
  const owners = drafts.filter(({ author }) => is(author, owner));
  for (const draft of !owner && theirs && voices.size === 1 ? others : owners) {
    draft.isOwners = true;
  }
}
