/** Which messages came from one account. core/feedveil/patterns/accounts.py gives the rule. */

import WORDING from "../../../../core/feedveil/contract/wording.json";
import { authorKey, plainName, shownName } from "../../domain/author";
import { type Author, type Message, UNKNOWN_AUTHOR } from "../../domain/message";
import { filled, grouped, keyOf } from "../grouping";

export interface Account {
  site: string;
  /** The `authorKey` that says most about it. */
  key: string;
  /** The latest name that it showed. */
  shown: string | null;
  /** The same, but numbered where another account on the site shows it too. */
  name: string;
  handle: string | null;
}

/** Each message's account, or null where its author is unknown. Give them oldest first. */
export function accountsOf(messages: Message[]): (Account | null)[] {
  const keys = keysOf(messages);
  const accounts = new Map<string, Account>();
  for (const { site, author } of messages) {
    const key = keys.get(keyOf(site, ...factsOf(author)));
    if (!key || key !== authorKey(author)) continue;
    const shown = shownName(author);
    if (accounts.has(keyOf(site, key)) && (!shown || author.stated)) continue;
    const name = shown ?? WORDING.unnamed_account;
    accounts.set(keyOf(site, key), { site, key, shown, name, handle: author.handle });
  }
  numberNamesakes([...accounts.values()]);
  return messages.map(
    ({ site, author }) =>
      accounts.get(keyOf(site, keys.get(keyOf(site, ...factsOf(author))))) ?? null,
  );
}

function factsOf({ id, handle, name }: Author) {
  return [id, handle, name];
}

function keysOf(messages: Message[]): Map<string, string> {
  const rank = ({ author }: Message) => (author.id ? 0 : 2) + (author.handle ? 0 : 1);
  const distinct = grouped(messages, ({ site, author }) => keyOf(site, ...factsOf(author)));
  const keys = new Map<string, string>();
  const owners = new Map<string, Set<string>>();
  for (const [{ site, author }] of distinct.sort(([a], [b]) => rank(a) - rank(b))) {
    const own = authorKey(author);
    if (!own) continue;
    const fitting = owners.get(keyOf(site, own));
    const [key = own] = fitting?.size === 1 ? fitting : [];
    keys.set(keyOf(site, ...factsOf(author)), key);
    for (const part of [{ handle: author.handle }, { name: author.name }]) {
      const alias = authorKey({ ...UNKNOWN_AUTHOR, ...part });
      if (!alias || alias === own) continue;
      owners.set(
        keyOf(site, alias),
        (owners.get(keyOf(site, alias)) ?? new Set<string>()).add(key),
      );
    }
  }
  return keys;
}

function numberNamesakes(accounts: Account[]): void {
  const nameKey = (site: string, name: string) => keyOf(site, plainName(name));
  const taken = new Set(accounts.map(({ site, name }) => nameKey(site, name)));
  for (const namesakes of grouped(accounts, ({ site, name }) => nameKey(site, name))) {
    let number = 0;
    for (const account of namesakes.length > 1 ? namesakes : []) {
      const { site, name } = account;
      do account.name = filled(WORDING.namesake, { name, number: ++number });
      while (taken.has(nameKey(site, account.name)));
    }
  }
}
