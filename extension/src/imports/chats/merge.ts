/** The chats of several files, in which each message stands once and each true repeat stays. */

import { authorKey } from "../../domain/author";
import type { Document, Draft } from "./document";
import { without } from "./formats";
import { batchesOf, type Pause } from "./pace";
import type { DateOrder } from "./times";

export interface Chat {
  key: string;
  site: string;
  id: string;
  title: string | null;
  drafts: (Draft & { orders: DateOrder[]; checksum: string })[];
}

export async function mergedChats(documents: Document[], pause: Pause): Promise<Chat[]> {
  const names = (site: string, id: string | undefined, { chat, title }: Draft) =>
    [chat, title ?? chat].map((name) => `${id}\n${site}\n${name}`);
  const present = new Set<string>();
  for (const { format, site, drafts } of documents) {
    for (const draft of drafts) for (const name of names(site, format.id, draft)) present.add(name);
  }
  const chats = new Map<string, Chat>();
  const kept = new Map<string, number>();
  const seen = new Map<string, Map<string, number>>();
  const known = new Map<string, string>();
  const paths = new Set<string>();
  for (const [number, { format, site, path, drafts, orders }] of documents.entries()) {
    // The numbered parts of one thread do not overlap. Separate files may.
    const copy = paths.has(path) ? `${number}` : without(format.part, path);
    paths.add(path);
    const counts = seen.get(copy) ?? new Map<string, number>();
    seen.set(copy, counts);
    for await (const batch of batchesOf(drafts, pause)) {
      for (const draft of batch) {
        const { chat: id, title, author, stamp, text } = draft;
        if (names(site, format.yields_to, draft).some((name) => present.has(name))) continue;
        // Messenger's two downloads give one chat two ids, but the same milliseconds.
        const place = /^\d{13}$/.test(stamp?.written ?? "") ? title : id;
        const at = stamp?.readings[orders[0] ?? "dmy"];
        const identity = JSON.stringify([site, place, draft.id ?? [authorKey(author), at, text]]);
        const count = (counts.get(identity) ?? 0) + 1;
        counts.set(identity, count);
        if (count <= (kept.get(identity) ?? 0)) continue;
        kept.set(identity, count);
        const key = `${site}\n${id}`;
        const chat = chats.get(key) ?? { key, site, id, title, drafts: [] };
        if (title && (title !== id || !chat.title)) chat.title = title;
        chat.drafts.push({
          ...draft,
          orders,
          checksum: crc32(`${authorKey(author) ?? ""}\n${text}`),
        });
        chats.set(key, chat);
        if (author.id && author.name) known.set(`${site}\n${author.id}`, author.name);
      }
    }
  }
  // A group text names nobody, but its numbers may have names in other chats.
  for (const { site, drafts } of chats.values()) {
    for (const { author } of drafts) author.name ??= known.get(`${site}\n${author.id}`) ?? null;
  }
  return [...chats.values()];
}

const encoder = new TextEncoder();

function crc32(text: string): string {
  let sum = -1;
  for (const byte of encoder.encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (0xedb88320 & -(sum & 1));
  }
  return (~sum >>> 0).toString(16);
}
