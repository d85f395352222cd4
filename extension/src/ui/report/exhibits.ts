import type { Entry } from "../../domain/entry";
import type { Message } from "../../domain/message";
import type { Exhibit } from "../../evidence/exhibit";

/** Each entry between its neighbours. `pictures` holds data: URLs by their ids. */
export function exhibitsOf(
  entries: Entry[],
  pictures = new Map<string, string | null>(),
): Exhibit[] {
  const asContext = (message: Message): Exhibit => ({ message, context: true });
  return entries.flatMap((entry) => [
    ...entry.neighbours.before.map(asContext),
    {
      message: entry.message,
      assessment: entry.assessment,
      seenAt: entry.seenAt,
      kind: entry.statedCategory,
      confirmed: entry.confirmed,
      note: entry.note,
      picture: entry.pictureId && pictures.get(entry.pictureId),
      timeInWords: entry.timeInWords,
    },
    ...entry.neighbours.after.map(asContext),
  ]);
}
