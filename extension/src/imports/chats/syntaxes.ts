/** From a file in any syntax to its threads of plain records. */

import jmespath from "jmespath";
import Papa from "papaparse";
import type { Format, Paths } from "./formats";
import { linesThreads } from "./lines";
import { htmlThread } from "./markup";
import type { Pause } from "./pace";
import type { Stamp } from "./times";

export interface Thread {
  records: object[];
  chat?: unknown;
  title?: unknown;
  /** The other person's name or id, in a chat between two. */
  partner?: unknown;
  owner?: unknown;
  public?: unknown;
  hasUnreadStart?: boolean;
  /** Every time that it shows, where notices have some too. */
  stamps?: (Stamp | null)[];
}

export async function threadsOf(format: Format, text: string, pause: Pause): Promise<Thread[]> {
  if (format.syntax === "lines") return linesThreads(format, text, pause);
  if (format.syntax === "html") return [await htmlThread(format, text, pause)];
  if (format.syntax === "json") return jsonThreads(format, JSON.parse(text));
  const options = { header: true, skipEmptyLines: "greedy", newline: "\n" } as const;
  const delimiter = /[,;\t]/.exec(text)?.[0];
  const { data, errors } = Papa.parse<object>(text.trimStart(), { ...options, delimiter });
  if (errors.some(({ type }) => type === "Quotes")) throw new SyntaxError("A quote is not closed.");
  return [{ records: data }];
}

function jsonThreads(format: Format, root: unknown): Thread[] {
  const found = jmespath.search(root, format.chats ?? "[@]") ?? [];
  const chats = Array.isArray(found)
    ? found
    : Object.entries(found).map(([key, value]) => ({ key, value }));
  const owner = format.owner && jmespath.search(root, format.owner);
  return jmespath
    .search(chats, `[*].${selection(format.chat)}`)
    .map(({ messages, ...chat }: { messages: unknown }) => ({
      ...chat,
      owner,
      records: Array.isArray(messages) ? messages : [],
    }));
}

export function fieldsOf(format: Format, records: object[]): Record<string, unknown>[] {
  if (!format.message) return records as Record<string, unknown>[];
  const steps = [format.prepare, format.message].filter(Boolean).map(selection);
  return jmespath.search(records, `[?${format.where ?? "@"}].${steps.join(" | [*].")}`);
}

function selection(paths: Paths = {}): string {
  const fields = Object.entries(paths).map(([name, path]) => `${name}: (${path})`);
  return `{${fields.join(", ")}}`;
}
