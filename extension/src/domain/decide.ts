/** From the model's scores and the user's choices to what happens to a post. No browser API. */

import type { Manifest, Scored } from "../engine";
import { highest, verdictFor } from "../engine/verdict";
import type { Cover, Post } from "../platform/page-api";
import { coverFor } from "./cover";
import { mutedWordFinder } from "./muted-words";
import { personFinder } from "./people";
import type { Settings } from "./settings";

/** What the user said about a post: "This is fine" or "Cover this". */
export type Choice = "fine" | "cover";

export interface Circumstances {
  settings: Settings;
  manifest: Manifest;
  site: string;
  now: number;
  choiceAbout(post: Post): Choice | undefined;
  /** Whether the user's corrections suggest that they would say this of a new post. */
  wouldChoose(choice: Choice, scored: Scored): boolean;
}

/** A second category counts once the model holds it more likely than not. */
const LIKELY = 0.5;

export function decider(
  circumstances: Circumstances,
): (post: Post, scored: Scored | null) => Cover | null {
  const { settings, manifest, site, now, choiceAbout, wouldChoose } = circumstances;
  const hasMutedWord = mutedWordFinder(settings.mutedWords);
  const isMuted = personFinder(settings.mutedPeople, site);
  const isTrusted = personFinder(settings.trustedPeople, site);
  const categoriesOn = manifest.categories.filter(
    (category) => !settings.categoriesOff.includes(category) && !manifest.urgent.includes(category),
  );

  function byModel(post: Post, scored: Scored): Cover | null {
    const { flagged, category, urgent } = verdictFor(scored, manifest, settings.strictness);
    // Decided before anything learnt, trusted or switched off can weaken it.
    if (urgent) return coverFor("bullying", category, true);
    if (isTrusted(post)) return null;
    const wanted = highest(categoriesOn, scored.scores);
    if (flagged && wanted && (wanted === category || scored.scores[wanted] >= LIKELY)) {
      return wouldChoose("fine", scored) ? null : coverFor("bullying", wanted);
    }
    return null;
  }

  function byUser(post: Post, scored: Scored, choice: Choice | undefined): Cover | null {
    if (choice === "cover") return coverFor("your-choice");
    if (isMuted(post)) return coverFor("muted-person");
    if (hasMutedWord(post.text)) return coverFor("muted-word");
    return !isTrusted(post) && wouldChoose("cover", scored) ? coverFor("like-your-choice") : null;
  }

  return (post, scored) => {
    const hideAll = settings.hideAllUntil > now ? coverFor("hide-all") : null;
    const choice = choiceAbout(post);
    if (choice === "fine") return hideAll;
    if (!scored) return coverFor("too-long");
    // The model goes first, so that a muted person's threat is still labelled and logged.
    return byModel(post, scored) ?? byUser(post, scored, choice) ?? hideAll;
  };
}
