/** The user's lists of hidden and trusted people: shown by name, and matched by id. */

import { plainName, shownName } from "./author";
import type { Author } from "./message";
import { MAX_NAME_LENGTH, type Person } from "./settings";

type Finder = (author: Author) => boolean;

/** Null where the page does not say who it is. */
export function personFor(author: Author, site: string): Person | null {
  const name = (author.handle ?? author.name)?.slice(0, MAX_NAME_LENGTH);
  if (!name) return null;
  return author.id && !author.handle ? { name, site, ids: { [site]: author.id } } : { name, site };
}

/** Hiding too much is harmless, so a shown name is enough unless an id tells the two apart. */
export function hiddenFinder(people: Person[], site: string): Finder {
  const { ids, names, namesWithoutId } = indexOf(people, site);
  return ({ id, handle, name }) =>
    has(ids, id) || [id, handle, name].some((one) => has(id ? namesWithoutId : names, one));
}

/** Anyone can copy a friend's shown name, so it counts only where there is nothing better. */
export function trustedFinder(people: Person[], site: string): Finder {
  const { ids, namesWithoutId } = indexOf(people, site);
  return ({ id, handle, name }) =>
    has(ids, id) || has(namesWithoutId, id) || has(namesWithoutId, handle ?? name);
}

/**
 * Ties each typed name to the first id that is seen with it, so that a new name does not unhide
 * someone and a copied one earns no trust. Gives the same list back when there is nothing new.
 */
export function withIds(people: Person[], authors: Author[], site: string): Person[] {
  const seen = new Map<string, Author>();
  for (const author of authors.toReversed()) {
    // The first release stored such a person's id in the place of their name.
    const names = author.id && !author.handle ? [author.id, author.name] : [];
    for (const name of names) if (name) seen.set(plainName(name), author);
  }
  if (seen.size === 0) return people;
  const updated = people.map((person) => {
    const isOpen = isOn(person, site) && !person.ids?.[site];
    const author = isOpen ? seen.get(plainName(person.name)) : undefined;
    if (!author?.id) return person;
    const name = shownName(author)?.slice(0, MAX_NAME_LENGTH) ?? person.name;
    return { ...person, name, ids: { ...person.ids, [site]: author.id } };
  });
  return updated.some((person, index) => person !== people[index]) ? updated : people;
}

function isOn(person: Person, site: string): boolean {
  return person.site === null || person.site === site;
}

function indexOf(people: Person[], site: string) {
  const here = people.filter((person) => isOn(person, site));
  const namesOf = (some: Person[]) => new Set(some.map(({ name }) => plainName(name)));
  return {
    ids: new Set(here.flatMap(({ ids }) => ids?.[site] ?? []).map(plainName)),
    names: namesOf(here),
    namesWithoutId: namesOf(here.filter(({ ids }) => !ids?.[site])),
  };
}

function has(names: Set<string>, name: string | null): boolean {
  return name !== null && names.size > 0 && names.has(plainName(name));
}
