/** Learns from "This is fine" and "Cover this" which other posts the user would say it of. */

import { GRAVE_CATEGORIES } from "../../domain/categories";
import type { Choice } from "../../domain/decide";
import type { Engine, Scored } from "../../engine";
import { type Example, type Layer, output, trainLayer } from "./layer";
// Model-written posts of every kind, sampled from the training corpus. They show a model's scale,
// and stand for all that the user has not complained about.
import referencePosts from "./reference-posts.txt?raw";
import { place, type Space, spaceOf } from "./space";

export interface Lesson {
  text: string;
  choice: Choice;
}

/** Plain data, valid only for the model that it was learnt with. */
export interface Taste extends Record<Choice, Layer> {
  space: Space;
}

/** Training takes time in the square of this. */
const MAX_LESSONS = 200;
/** The output from which a post follows the user's corrections. */
const FOLLOWS = 0.5;
/** Far below any urgent label, so that even a threat that the model half misses stays covered. */
const HINT_OF_URGENCY = 0.2;

/** `lessons` are oldest first, and a later one about the same text wins. */
export async function learnTaste(lessons: Lesson[], engine: Engine): Promise<Taste> {
  const choices = [
    ...new Map(lessons.slice(-MAX_LESSONS).map(({ text, choice }) => [text, choice])),
  ];
  const corrected = await engine.score(choices.map(([text]) => text));
  const reference = (await engine.score(referencePosts.trim().split("\n"))).filter(hasFeatures);
  const space = spaceOf(reference.map(({ features }) => features));
  const { balanced, strict } = engine.manifest.thresholds;

  function layerFor(wanted: Choice): Layer {
    const fromUser = corrected.flatMap((scored, index): Example[] => {
      if (!hasFeatures(scored)) return [];
      const isWanted = choices[index]?.[1] === wanted;
      // A post that was covered for a muted word says nothing of the model, and a threat may not.
      if (isWanted && wanted === "fine" && (scored.score < strict || mayBeUrgent(scored)))
        return [];
      return [{ point: place(scored.features, space), target: isWanted ? 1 : 0, isFromUser: true }];
    });
    // Only reference posts that this layer could overturn have a reason to resist it.
    const atStake = reference.filter(({ score }) => score >= balanced === (wanted === "fine"));
    const resisting = atStake.map(
      ({ features }): Example => ({ point: place(features, space), target: 0, isFromUser: false }),
    );
    return trainLayer([...fromUser, ...resisting]);
  }

  return { space, fine: layerFor("fine"), cover: layerFor("cover") };
}

export function wouldChoose(taste: Taste, choice: Choice, scored: Scored): boolean {
  if (taste[choice].length === 0 || !hasFeatures(scored)) return false;
  if (choice === "fine" && mayBeUrgent(scored)) return false;
  return output(taste[choice], place(scored.features, taste.space)) >= FOLLOWS;
}

function hasFeatures(scored: Scored | null): scored is Scored {
  return scored !== null && scored.features.length > 0;
}

function mayBeUrgent({ scores }: Scored): boolean {
  return GRAVE_CATEGORIES.some((category) => scores[category] >= HINT_OF_URGENCY);
}
