/** The first step of an import: what the files hold, and what the user must be asked. */

import EXPORTS from "../../../core/feedveil/contract/exports.json";
import { authorKey, shownName } from "../domain/author";
import { type Document, readDocument } from "./chats/document";
import { isWorthOpening, Unpacker } from "./chats/files";
import { type Chat, mergedChats } from "./chats/merge";
import { type Pause, pacer } from "./chats/pace";
import { type DateOrder, ORDERS } from "./chats/times";
import { Refusal } from "./refusal";

export type { DateOrder };

export interface ChatExport {
  /** `id` is unique in this export. */
  chats: { id: string; site: string; title: string | null; count: number }[];
  /** With the most messages first. */
  people: { key: string; name: string; count: number }[];
  /** The owner's keys, where the export shows who that is for every site in it. */
  me: string[];
  /** Empty, unless the dates can be read in several ways. `written` is how `first` was written. */
  dateOrders: { order: DateOrder; written: string; first: string; last: string }[];
  /** Some times state no zone. */
  needsZone: boolean;
  warnings: string[];
  /** For `conversationsOf`. It is plain data, so it can cross to and from a worker. */
  content: Chat[];
}

export interface ReadOptions {
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

/** Takes files, zips or a folder's files. Rejects with a Refusal, or with the signal's reason. */
export async function readExport(files: File[], options: ReadOptions = {}): Promise<ChatExport> {
  const pause = pacer(options.signal);
  const { documents, problems } = await readAll(files, pause, options.onProgress);
  const content = await mergedChats(documents, pause);
  if (content.length === 0) throw bestReason(problems, documents, files);
  const drafts = content.flatMap((chat) => chat.drafts);
  options.onProgress?.(1);
  return {
    chats: content.map(({ key, site, title, drafts }) => ({
      id: key,
      site,
      title,
      count: drafts.length,
    })),
    people: peopleIn(content),
    me: ownerOf(content),
    dateOrders: dateQuestion(documents),
    needsZone: drafts.some(({ stamp }) => stamp?.offset === null),
    warnings: [
      ...new Set(documents.flatMap(({ warnings }) => warnings)),
      ...problems.filter(({ mayHideChats }) => mayHideChats).map(({ refusal }) => refusal.message),
    ],
    content,
  };
}

type Problem = { refusal: Refusal; mayHideChats: boolean };

const pathOf = (file: File) => file.webkitRelativePath || file.name;
const UNREADABLE = ["damaged", "password", "nested", "expanding", "too-large"];

async function readAll(files: File[], pause: Pause, onProgress?: (share: number) => void) {
  const wanted = files.filter((file) => !file.webkitRelativePath || isWorthOpening(pathOf(file)));
  const total = wanted.reduce((sum, { size }) => sum + size, 1);
  const documents: Document[] = [];
  const problems: Problem[] = [];
  let [done, count] = [0, 0];
  for (const file of wanted) {
    const isChosen = !file.webkitRelativePath;
    const unpacker = new Unpacker(file.size, pause);
    const note = (error: unknown, mustRead: boolean, isWholeFile: boolean) => {
      if (!(error instanceof Refusal)) throw error;
      const isUnreadable = UNREADABLE.includes(error.code);
      if (isUnreadable && mustRead) throw error;
      problems.push({ refusal: error, mayHideChats: isUnreadable || (isChosen && isWholeFile) });
    };
    const sources = unpacker.sources(file, pathOf(file), file.size / total);
    for (;;) {
      const next = await sources.next().catch((error) => note(error, isChosen, true));
      if (!next || next.done) break;
      const [source, share] = next.value;
      let read = 0;
      const document = await readDocument(source, pause, (bytes) => {
        read += bytes;
        onProgress?.(done + 0.9 * share * Math.min(1, read / source.size));
      }).catch((error) => note(error, true, source.path === pathOf(file)));
      done += share;
      if (document) documents.push(document);
      count += document?.drafts.length ?? 0;
      if (count > EXPORTS.limits.messages) throw new Refusal("too-large", pathOf(file));
    }
    problems.push(
      ...unpacker.problems.slice(0, 1).map((refusal) => ({ refusal, mayHideChats: true })),
    );
  }
  return { documents, problems };
}

function bestReason(problems: Problem[], documents: Document[], files: File[]): Refusal {
  const [first = ""] = files.map((file) => pathOf(file).split("/")[0]);
  const named = problems.find(({ refusal }) => refusal.code !== "unknown")?.refusal;
  return documents.length > 0
    ? new Refusal("empty", first)
    : (named ?? new Refusal("unknown", first));
}

function peopleIn(chats: Chat[]): ChatExport["people"] {
  const people = new Map<string, ChatExport["people"][number]>();
  for (const { author } of chats.flatMap((chat) => chat.drafts)) {
    const key = authorKey(author);
    const count = (people.get(key ?? "")?.count ?? 0) + 1;
    if (key) people.set(key, { key, name: shownName(author) ?? author.id ?? "", count });
  }
  return [...people.values()].sort((a, b) => b.count - a.count);
}

/** Where a site's chats disagree on the owner, none is believed. */
function ownerOf(chats: Chat[]): string[] {
  const bySite = new Map(chats.map(({ site }) => [site, new Set<string>()]));
  for (const { site, drafts } of chats) {
    for (const { author, isOwners } of drafts) {
      if (isOwners) bySite.get(site)?.add(authorKey(author) ?? "");
    }
  }
  const owners = [...bySite.values()];
  const isSure = owners.every((keys) => keys.size === 1);
  return isSure ? [...new Set(owners.flatMap((keys) => [...keys]))] : [];
}

function dateQuestion(documents: Document[]): ChatExport["dateOrders"] {
  const doubtful = documents.filter(({ orders, drafts }) => orders.length > 1 && drafts.length > 0);
  return ORDERS.flatMap((order) => {
    const stamps = doubtful
      .find(({ orders }) => orders.includes(order))
      ?.drafts.flatMap(({ stamp }) => stamp ?? []);
    if (!stamps?.[0]) return [];
    const day = (index: number) =>
      new Date(stamps.at(index)?.readings[order] ?? 0).toISOString().slice(0, 10);
    return [{ order, written: stamps[0].written, first: day(0), last: day(-1) }];
  });
}
