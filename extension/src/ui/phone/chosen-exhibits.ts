import { newEntry, withChange } from "../../domain/entry";
import type { Exhibit } from "../../evidence/exhibit";
import type { Chosen } from "../../imports/selection";
import { exhibitsOf } from "../report/exhibits";

/** By way of entries, so that the report is the one that My record would give. */
export function exhibitsOfChosen(chosen: Chosen[]): Exhibit[] {
  const entries = chosen.map(({ message, assessment, neighbours, change, picture }) => ({
    ...withChange(newEntry(message, assessment), change ?? {}),
    ...(neighbours && { neighbours }),
    pictureId: picture ?? null,
  }));
  return exhibitsOf(entries, new Map(chosen.map(({ picture = "" }) => [picture, picture])));
}
