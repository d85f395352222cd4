/** Imported messages beside the model's word on them, and the user's choice among them. */

import type { Assessment } from "../domain/assessment";
import { type Category, isGrave } from "../domain/categories";
import type { Import } from "../domain/entry";
import type { Message } from "../domain/message";

export interface Line {
  message: Message;
  isMine: boolean;
  /** Null for her own messages, which are not judged. */
  assessment: Assessment | null;
  /** The screenshot that it was read from, if she keeps it. */
  picture?: string;
}

/** One conversation, or one screenshot, oldest first. */
export type Chat = Line[];

export interface Place {
  chat: Chat;
  index: number;
  line: Line;
}

/** A neighbour is printed and never counted. */
export type Mark = "bullying" | "neighbour" | "left out";

/** Only what she has changed: a flagged message is in until she says otherwise. */
export interface Choices {
  marks: ReadonlyMap<Line, Mark>;
  kinds: ReadonlyMap<Line, Category | null>;
  /** How many messages on each side of a chosen one go in with it. */
  reach: number;
}

export const NO_CHOICES: Choices = { marks: new Map(), kinds: new Map(), reach: 0 };

export interface Chosen extends Import {
  picture?: string;
}

export function isFlagged({ assessment }: Line): boolean {
  return !!assessment?.category;
}

export function isChosen(line: Line, { marks }: Choices): boolean {
  return marks.has(line) ? marks.get(line) === "bullying" : isFlagged(line);
}

export function markOf({ chat, index, line }: Place, choices: Choices): Mark {
  if (isChosen(line, choices)) return "bullying";
  const near = chat.slice(Math.max(0, index - choices.reach), index + choices.reach + 1);
  const isNear = near.some((other) => isChosen(other, choices));
  return choices.marks.get(line) ?? (isNear ? "neighbour" : "left out");
}

export function placesIn(chats: Chat[], isWanted: (line: Line) => boolean): Place[] {
  return chats.flatMap((chat) =>
    chat.flatMap((line, index) => (isWanted(line) ? [{ chat, index, line }] : [])),
  );
}

/** Urgent ones, then the other grave ones, then the rest, each in its conversation's order. */
export function urgentFirst(places: Place[]): Place[] {
  const rank = ({ line: { assessment } }: Place) =>
    assessment?.urgent ? 0 : isGrave(assessment?.category ?? null) ? 1 : 2;
  return places.toSorted((a, b) => rank(a) - rank(b));
}

/** A file that is given twice, or a later export of the same chat, adds only what is new. */
export function withoutKnown(chats: Chat[], known: Chat[]): Chat[] {
  const keyOf = ({ message }: Line) =>
    JSON.stringify([message.site, message.conversation.id, message.id, message.text]);
  const keys = new Set(known.flat().map(keyOf));
  if (keys.size === 0) return chats.filter((chat) => chat.length > 0);
  return chats
    .map((chat) => chat.filter((line) => !keys.has(keyOf(line))))
    .filter((chat) => chat.length > 0);
}

/** A corrected name or date makes the lines anew. Her choices follow each one's words. */
export function carriedOver(choices: Choices, before: Chat[], after: Chat[]): Choices {
  if (choices.marks.size + choices.kinds.size === 0) return choices;
  const keysIn = (chats: Chat[]) => {
    const counts = new Map<string, number>();
    return chats.flat().map((line) => {
      const count = (counts.get(line.message.text) ?? 0) + 1;
      counts.set(line.message.text, count);
      return [line, [count, line.message.text].join()] as const;
    });
  };
  const oldKeys = new Map(keysIn(before));
  const newLines = new Map(keysIn(after).map(([line, key]) => [key, line]));
  const moved = <Value>(chosen: ReadonlyMap<Line, Value>) =>
    new Map(
      [...chosen].flatMap(([old, value]) => {
        const line = newLines.get(oldKeys.get(old) ?? "");
        return line && line.isMine === old.isMine ? [[line, value] as const] : [];
      }),
    );
  return { ...choices, marks: moved(choices.marks), kinds: moved(choices.kinds) };
}

/** Each neighbour goes with the chosen message that is nearest to it in its conversation. */
export function chosenIn(chats: Chat[], choices: Choices): Chosen[] {
  return chats.flatMap((chat) => {
    const chosen: (Chosen & { index: number })[] = [];
    const neighbours: Place[] = [];
    for (const [index, line] of chat.entries()) {
      const mark = markOf({ chat, index, line }, choices);
      if (mark === "neighbour") neighbours.push({ chat, index, line });
      if (mark === "bullying") chosen.push({ ...kept(line, choices), index });
    }
    let nearest = 0;
    for (const { index, line } of neighbours) {
      const gap = (at: number) => Math.abs((chosen[at]?.index ?? Infinity) - index);
      while (gap(nearest + 1) < gap(nearest)) nearest++;
      const owner = chosen[nearest];
      if (!owner) break;
      owner.neighbours ??= { before: [], after: [] };
      owner.neighbours[index < owner.index ? "before" : "after"].push(line.message);
    }
    return chosen.map(({ index: _, ...rest }) => rest);
  });
}

function kept(line: Line, { kinds }: Choices): Chosen {
  const { message, assessment, picture } = line;
  const statedCategory = kinds.get(line);
  // What she did not say is left unsaid, so that importing again undoes no correction.
  const change = {
    ...(statedCategory && { statedCategory }),
    ...(!isFlagged(line) && { confirmed: true }),
  };
  return { message, assessment, picture, change };
}
