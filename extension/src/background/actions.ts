/** What the buttons on a cover, and the context menu, do. */

import type { Choice } from "../domain/decide";
import type { Finding } from "../domain/entry";
import { authorOf, personFinder, postIdentity } from "../domain/people";
import { MAX_NAME_LENGTH } from "../domain/settings";
import type { Post, PostAction } from "../platform/page-api";
import { record, retract } from "../record/entries";
import { addCorrection } from "./corrections";
import { choosePrivately } from "./private-windows";
import { judge, type Origin } from "./review";
import { changeSettings } from "./settings-store";

const UNCHECKED: Finding = { category: null, urgent: false, score: null, modelVersion: null };

export const ACTIONS: Record<PostAction, (post: Post, origin: Origin) => Promise<void>> = {
  async fine(post, origin) {
    await choose("fine", post, origin);
    if (!origin.isPrivate) await retract(post, origin.site.name);
  },

  cover: (post, origin) => choose("cover", post, origin),

  async save(post, origin) {
    if (origin.isPrivate) {
      throw new Error("Feedveil keeps nothing from private windows. Take a screenshot instead.");
    }
    // Saving evidence must work even when the model does not.
    const [judgement] = await judge([post], origin).catch(() => []);

    await record(post, origin.site.name, judgement?.finding ?? UNCHECKED, { saved: true });
  },

  async "hide-person"(post, { site, isPrivate }) {
    const name = authorOf(post);
    if (name === null || name.length > MAX_NAME_LENGTH) {
      throw new Error("This page does not say who wrote it.");
    }
    const person = { name, site: site.id };
    if (isPrivate) return choosePrivately({ mutedPeople: [person] });
    await changeSettings(({ mutedPeople }) =>
      personFinder(mutedPeople, site.id)(post) ? {} : { mutedPeople: [...mutedPeople, person] },
    );
  },
};

function choose(choice: Choice, post: Post, { site, isPrivate }: Origin): Promise<void> {
  const identity = postIdentity(post, site.id);
  return isPrivate
    ? choosePrivately({ posts: { [identity]: choice } })
    : addCorrection({ identity, text: post.text, choice });
}
