/** Settings of format 1 knew a site with no rule by its exact host, even if it now has a rule. */

import type { Person, Settings } from "./settings";
import { PACKAGED_RULES } from "./sites/packaged";
import { asSite, siteFor } from "./sites/site";

export function fromFormat1(settings: Partial<Settings>): Partial<Settings> {
  const known = PACKAGED_RULES.map(asSite);
  const newId = (id: string) => siteFor(known, id).id;
  const moved = (people: Person[] = []) =>
    people.map((person) => ({ ...person, site: person.site && newId(person.site) }));
  return {
    isStrictnessChosen: (settings.strictness ?? "balanced") !== "balanced",
    ...settings,
    sitesOff: [...new Set(settings.sitesOff?.map(newId))],
    mutedPeople: moved(settings.mutedPeople),
    trustedPeople: moved(settings.trustedPeople),
  };
}
