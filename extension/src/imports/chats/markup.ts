/** HTML and XML, read as a stream of tags. No document is built, so nothing in it runs or loads. */

import { Parser } from "htmlparser2";
import type { Format } from "./formats";
import type { Pause } from "./pace";
import type { Thread } from "./syntaxes";

const PIECE = 100_000;
const BREAKS = new Set(["br", "div", "p", "li"]);

export async function htmlThread(format: Format, html: string, pause: Pause): Promise<Thread> {
  const roles = new Map(
    Object.entries(format.elements ?? {}).flatMap(([role, selectors]) =>
      selectors.map((selector) => [selector, role]),
    ),
  );
  const records: object[] = [];
  const open: (string | undefined)[] = [];
  let record: Record<string, string> = {};
  const page: Record<string, string> = {};
  const add = (text: string) => {
    const role = open.at(-1);
    if (!role || role === "skip") return;
    const fields = role.endsWith("title") ? page : record;
    fields[role] = (fields[role] ?? "") + text;
  };
  const parser = new Parser({
    onopentag(tag, attributes) {
      const classes = attributes.class?.split(" ") ?? [];
      const selectors = [tag, ...classes.flatMap((name) => [`.${name}`, `${tag}.${name}`])];
      const own = selectors.map((each) => roles.get(each)).find(Boolean);
      const outer = open.at(-1);
      if (own === "sender" && !outer) record = {};
      open.push(own === "skip" ? own : (outer ?? own));
      if (BREAKS.has(tag)) add("\n");
    },
    ontext: add,
    onclosetag() {
      if (open.pop() !== "time" || open.at(-1)) return;
      records.push(record);
      record = {};
    },
  });
  for (let start = 0; start < html.length; start += PIECE) {
    parser.write(html.slice(start, start + PIECE));
    await pause();
  }
  parser.end();
  const title = page.title ?? page.page_title;
  return { records, title };
}

export function withoutEntities(text: string): string {
  let decoded = "";
  new Parser({ ontext: (piece) => (decoded += piece) }).end(text.replaceAll("<", "&lt;"));
  return decoded;
}

type Element = Record<string, unknown>;

/** Each child of the root, as its attributes and a list for each kind of child. */
export async function xmlThread(pieces: AsyncIterable<string>): Promise<Thread> {
  const records: Element[] = [];
  const open: Element[] = [];
  let isWhole = false;
  const parser = new Parser(
    {
      onopentag(tag, { data: _media, ...attributes }) {
        // A slice of a piece would keep that whole piece in memory.
        const element: Element = structuredClone(attributes);
        const parent = open.at(-1);
        if (open.length === 1) records.push(element);
        else if (Array.isArray(parent?.[tag])) parent[tag].push(element);
        else if (parent) parent[tag] = [element];
        open.push(element);
      },
      onclosetag(_, isImplied) {
        open.pop();
        isWhole = open.length === 0 && !isImplied;
      },
      onprocessinginstruction(name) {
        if (name === "!DOCTYPE") throw new SyntaxError("A DOCTYPE can define entities.");
      },
    },
    { xmlMode: true },
  );
  let held = "";
  for await (const piece of pieces) {
    const text = held + piece;
    held = /&[&#;\d]*$/.exec(text.slice(-HELD))?.[0] ?? "";
    parser.write(legal(text.slice(0, text.length - held.length)));
  }
  parser.end(legal(held));
  if (!isWhole && records.length > 0) throw new SyntaxError("It ends early.");
  return { records };
}

const HELD = 100_000;

/** Phones write an emoji as two entities, and control characters as they came. XML allows neither. */
function legal(xml: string): string {
  return xml
    .replace(/&#(5[5-7]\d{3});/g, (_, code) => String.fromCharCode(+code))
    .replace(/&#(?:[0-8]|1[124-9]|2\d|3[01]|6553[45]);|[^\t\n\r -\ufffd]/g, "\ufffd");
}
