/** The formats of core/feedveil/contract/formats/, whose README explains each key. */

import type { App } from "../apps";
import type { RefusalCode } from "../refusal";

export type Paths = Record<string, string>;

export interface Format {
  id: string;
  recognise?: { path?: string; content?: string[] }[];
  refusal?: RefusalCode;
  syntax?: "lines" | "json" | "csv" | "html" | "xml";
  site: string;
  sites?: { site: string; path?: string; content?: string }[];
  yields_to?: string;
  warning?: string;
  part?: string;
  newest_first?: boolean;
  utc?: boolean;
  name_in_path?: string[];
  name_in_text?: string;
  name_strip?: string;
  pieces?: Record<string, string>;
  headers?: string[];
  section?: string;
  senderless?: string;
  elements?: Record<string, string[]>;
  chats?: string;
  chat?: Paths;
  owner?: string;
  where?: string;
  prepare?: Paths;
  message?: Paths;
  repair?: "bytes" | "entities";
  strip: string[];
  notices: string[];
}

interface AppFile extends Format {
  apps: App[];
  formats: Partial<Format>[];
}

export const APP_FILES = Object.values(
  import.meta.glob<AppFile>("../../../../core/feedveil/contract/formats/*.json", {
    eager: true,
    import: "default",
  }),
);

export const FORMATS: Format[] = APP_FILES.flatMap((app) =>
  app.formats.map((format) => ({
    ...app,
    ...format,
    strip: [...(app.strip ?? []), ...(format.strip ?? [])],
    notices: [...(app.notices ?? []), ...(format.notices ?? [])],
  })),
);

const compiled = new Map<string, RegExp>();

export function pattern(source: string): RegExp {
  const found = compiled.get(source) ?? new RegExp(source, "su");
  compiled.set(source, found);
  return found;
}

export function without(source: string | undefined, text: string): string {
  return source ? text.replace(new RegExp(pattern(source), "gsu"), "") : text;
}

/** A pattern that matches at the start of any line, with its {pieces} filled in. */
export function linePattern(format: Format, source: string): RegExp {
  const filled = (text: string): string =>
    text.replace(/\{([a-z]+)\}/g, (_, name) => `(?:${filled(format.pieces?.[name] ?? "")})`);
  return new RegExp(`(?<![^\\n])${filled(source)}`, "gsu");
}

export function recognise(path: string, text: string): Format | undefined {
  return FORMATS.find((format) =>
    format.recognise
      ? format.recognise.some(
          (sign) =>
            pattern(sign.path ?? "").test(path) &&
            (sign.content ?? []).every((each) => pattern(each).test(text)),
        )
      : opensWithHeaders(format, text),
  );
}

const OPENING_CHARACTERS = 20_000;
const OPENING_LINES = 20;

/** A table or a note can quote a chat, so one header that comes late is not enough. */
function opensWithHeaders(format: Format, text: string): boolean {
  const lines = text.slice(0, OPENING_CHARACTERS).split("\n").filter(trim).slice(0, OPENING_LINES);
  return (format.headers ?? []).some((header) => {
    const start = linePattern(format, header);
    const matches = lines.map((line) => line.search(start) === 0);
    return matches[0] || 2 * matches.filter(Boolean).length > lines.length;
  });
}

const BLANK = " \t\r\n\u00a0\u200e\u200f";

/** The languages' own trimming differs on rare characters. */
export function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && BLANK.includes(text.charAt(start))) start++;
  while (start < end && BLANK.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
