/** What a school may set through the browser's policies. Nothing here can pair or share. */

import * as v from "valibot";
import { STRICTNESSES } from "./assessment";
import { hostIn } from "./sites/site";

const MAX_SITES = 100;

const SCHEMAS = {
  defaultStrictness: v.picklist(STRICTNESSES, "must be relaxed, balanced or strict"),
  extraSites: v.pipe(
    v.array(
      v.pipe(
        v.string("must hold text"),
        v.transform(hostIn),
        v.string("must hold host names, such as forum.school.example"),
      ),
      "must be a list",
    ),
    v.maxLength(MAX_SITES, `may hold at most ${MAX_SITES} sites`),
  ),
  // The part after the # names the key. Without it, anyone on the network could offer a model.
  updateLink: v.pipe(
    v.string("must be text"),
    v.regex(/^https?:\/\/[^\s#]+\/follow#[\w-]+$/, "must be the server's whole update link"),
  ),
};

type Choices = { [Key in keyof typeof SCHEMAS]?: v.InferOutput<(typeof SCHEMAS)[Key]> };

export interface SchoolSetup extends Choices {
  /** Why each of the other keys was ignored. */
  problems: string[];
}

/** Key by key, so that one slip does not cost a school the rest. Firefox checks none of it. */
export function readSchoolSetup(policy: Record<string, unknown>): SchoolSetup {
  const setup: SchoolSetup = { problems: [] };
  for (const [key, value] of Object.entries(policy)) {
    const schema = Object.hasOwn(SCHEMAS, key) && SCHEMAS[key as keyof Choices];
    const result = schema && v.safeParse(schema, value);
    if (!result) setup.problems.push(`${key} is not something that a school can set.`);
    else if (!result.success) setup.problems.push(`${key} ${result.issues[0].message}.`);
    else Object.assign(setup, { [key]: result.output });
  }
  return setup;
}
