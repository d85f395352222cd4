/** Exports in plain text, where a line that starts with a time opens a message. */

import { type Format, linePattern, pattern } from "./formats";
import { batchesOf, type Pause } from "./pace";
import type { Thread } from "./syntaxes";
import { possibleOrders, readStamp, type Stamp } from "./times";

const MAX_NAME = 100;

export async function linesThreads(format: Format, text: string, pause: Pause): Promise<Thread[]> {
  if (!format.section) return [await thread(format, text, pause)];
  const [, ...parts] = text.split(linePattern(format, format.section));
  const threads: Thread[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const title = parts[index];
    const found = await thread(format, parts[index + 1] ?? "", pause);
    threads.push({ ...found, title, partner: title });
  }
  return threads;
}

async function thread(format: Format, text: string, pause: Pause): Promise<Thread> {
  const headers = await trueHeaders(format, text, pause);
  const bodies = headers.map(({ match }, index) =>
    text.slice(match.index + match[0].length, headers[index + 1]?.match.index),
  );
  const isNotice = (body: string) => format.senderless && pattern(format.senderless).test(body);
  const senderOf = senderFinder(bodies);
  const records: object[] = [];
  for await (const batch of batchesOf(headers.entries(), pause)) {
    for (const [index, { match }] of batch) {
      const body = bodies[index] ?? "";
      const { time, sender: named } = match.groups ?? {};
      const sender = named ?? (isNotice(body) ? undefined : senderOf(body));
      const words = named ? body : body.slice((sender?.length ?? 0) + 1).replace(/^ /, "");
      if (sender) records.push({ time, sender, text: words });
    }
  }
  const hasUnreadStart = /[^\s=-]/.test(text.slice(0, headers[0]?.match.index));
  return { records, hasUnreadStart, stamps: headers.map(({ stamp }) => stamp) };
}

/** A message can quote a chat. A header in another style than the file's is such a quote. */
async function trueHeaders(format: Format, text: string, pause: Pause) {
  const [style] = (format.headers ?? [])
    .map((header) => linePattern(format, header))
    .map((header) => ({ header, first: text.search(header) }))
    .filter(({ first }) => first >= 0)
    .sort((a, b) => a.first - b.first);
  const found: { match: RegExpExecArray; stamp: Stamp | null }[] = [];
  for await (const batch of batchesOf(style ? text.matchAll(style.header) : [], pause)) {
    found.push(...batch.map((match) => ({ match, stamp: readStamp(match.groups?.time ?? "") })));
  }
  const [order = "dmy"] = possibleOrders(found.map(({ stamp }) => stamp));
  const dated = found.filter(({ stamp }) => stamp?.readings[order] !== undefined);
  // In a calendar that we cannot read, the messages still count.
  return dated.length > 0 ? dated : found;
}

function nameBefore(separator: string, body: string, from = 0): string | undefined {
  const line = body.slice(0, MAX_NAME).split("\n", 1)[0] ?? "";
  const end = line.indexOf(separator, from);
  return end > 0 ? line.slice(0, end) : undefined;
}

/** A name ends at the first ": ", unless other lines show that it ends elsewhere. */
function senderFinder(bodies: string[]): (body: string) => string | undefined {
  const longer = new Map<string, string | undefined>();
  const recurring = new Set<string>();
  for (const body of bodies) {
    const name = nameBefore(": ", body);
    if (name === undefined) continue;
    const next = nameBefore(": ", body, name.length + 2);
    if (longer.has(name)) recurring.add(name);
    longer.set(name, !longer.has(name) || longer.get(name) === next ? next : undefined);
  }
  return (body) => {
    const [short, usual] = [nameBefore(":", body), nameBefore(": ", body)];
    const isKnown = (name?: string) => name !== undefined && recurring.has(name);
    const name = short !== undefined && longer.has(short) && !isKnown(usual) ? short : usual;
    return name !== undefined && isKnown(name) ? (longer.get(name) ?? name) : name;
  };
}
