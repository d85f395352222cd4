/** The order in which exhibits are printed, with each one's number and sender. */

import { authorKey } from "../domain/author";
import type { Message } from "../domain/message";
import type { Clock } from "./clock";
import { categoryOf, type Exhibit, isCounted, isUrgent } from "./exhibit";
import { type Group, grouped, keyOf } from "./grouping";
import { type Account, accountsOf } from "./patterns/accounts";
import { type Occurrence, timingOf } from "./patterns/occurrence";

/** `number` and `account` are null where it is not counted. */
export interface Row extends Occurrence {
  exhibit: Exhibit;
  number: number | null;
}

export interface Arrangement {
  /** With the oldest start first, each in its own order. */
  conversations: Group<Row>[];
  /** Adults' accounts of incidents. */
  incidents: Row[];
  /** By number. */
  counted: Row[];
}

export function arrange(given: Exhibit[], clock: Clock): Arrangement {
  const exhibits = withoutRepeatedContext(given);
  const rowOf = (exhibit: Exhibit, account: Account | null = null): Row => ({
    exhibit,
    number: null,
    account,
    text: exhibit.message.text,
    category: categoryOf(exhibit),
    urgent: isUrgent(exhibit),
    ...timingOf(exhibit.message.time, clock),
  });
  const inOrder = oldestFirst(exhibits.filter((each) => !each.accountBy));
  const accounts = accountsOf(inOrder.filter(isCounted).map((each) => each.message)).values();
  const rows = inOrder.map((each) => rowOf(each, isCounted(each) ? accounts.next().value : null));
  const conversations = grouped(rows, (row) => placeOf(row.exhibit.message));
  const counted = conversations.flat().filter((row) => isCounted(row.exhibit));
  for (const [index, row] of counted.entries()) row.number = index + 1;
  const incidents = oldestFirst(exhibits.filter((each) => each.accountBy));
  return { conversations, counted, incidents: incidents.map((each) => rowOf(each)) };
}

export function isMatchedByName({ exhibit, account }: Row): boolean {
  const { author } = exhibit.message;
  const isBare = !(author.id || author.handle || author.stated);
  return isBare && !!account && account.key !== authorKey(author);
}

export function isRenamed({ exhibit, account }: Row): boolean {
  const { name } = exhibit.message.author;
  return !!name && !!account && account.shown !== name;
}

/** A message can neighbour several, and be chosen too. It stands where it first appears. */
function withoutRepeatedContext(exhibits: Exhibit[]): Exhibit[] {
  let unnamed = 0;
  const identityOf = ({ message }: Exhibit) => keyOf(placeOf(message), message.id || ++unnamed);
  return grouped(exhibits, identityOf).flatMap((same) => {
    const chosen = same.filter((each) => !each.context);
    return chosen.length > 0 ? chosen : [same[0]];
  });
}

function placeOf({ site, conversation }: Message): string {
  return keyOf(site, conversation.id || conversation.address || conversation.title || "");
}

/** An undated exhibit keeps the place that it was given in. */
function oldestFirst(exhibits: Exhibit[]): Exhibit[] {
  const inOrder = exhibits
    .flatMap((each) => (each.message.time ? [{ each, at: Date.parse(each.message.time.at) }] : []))
    .sort((a, b) => a.at - b.at)
    .values();
  return exhibits.map((each) => (each.message.time && inOrder.next().value?.each) || each);
}
