/** From the model's assessment and the user's choices to what happens to a post. */

import type { Assessment } from "./assessment";
import { CATEGORY_IDS, type Category, GRAVE_CATEGORIES, isGrave, offersHelp } from "./categories";
import { type Corrections, keyOf } from "./corrections";
import { type Choice, type Cover, coverFor, type Decision, LEFT_ALONE } from "./cover";
import { type Message, permalinkOf } from "./message";
import { mutedWordFinder } from "./muted-words";
import { hiddenFinder, trustedFinder } from "./people";
import type { Settings } from "./settings";
import type { Sighting } from "./sighting";

export interface Circumstances {
  settings: Settings;
  corrections: Corrections;
  /** The site's id. */
  site: string;
  now: number;
}

/** A second kind counts as well once it scores this much. */
const ALSO_SHOWN = 0.5;

/** Every kind that a flagged message shows, the gravest first. */
export function kindsIn({ category, scores, urgent }: Assessment): Category[] {
  if (category === null) return [];
  const byScore = CATEGORY_IDS.toSorted((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
  const alarming = urgent && byScore.find((kind) => GRAVE_CATEGORIES.includes(kind));
  const shown = byScore.filter(
    (kind) => kind === category || kind === alarming || (scores[kind] ?? 0) >= ALSO_SHOWN,
  );
  const gravity = (kind: Category) => Number(isGrave(kind)) + Number(offersHelp(kind));
  return shown.toSorted((a, b) => gravity(b) - gravity(a));
}

export function decider(
  circumstances: Circumstances,
): (sighting: Sighting, assessment: Assessment) => Decision {
  const { settings, corrections, site, now } = circumstances;
  const hasMutedWord = mutedWordFinder(settings.mutedWords);
  const isHidden = hiddenFinder(settings.mutedPeople, site);
  const isTrusted = trustedFinder(settings.trustedPeople, site);

  function isWanted(message: Message, kind: Category): boolean {
    if (isGrave(kind)) return true;
    if (settings.categoriesOff.includes(kind)) return false;
    return offersHelp(kind) || !(isTrusted(message.author) || corrections.isBanter(message, kind));
  }

  function choiceAbout(sighting: Sighting, kinds: Category[]): Choice | null {
    const correction = corrections.about(sighting);
    if (!correction) return null;
    // One from the first release may stand for everyone's same words, so it spares nothing grave.
    const { key, choice, message } = correction;
    const isOwn = key === keyOf(message) || permalinkOf(message) || message.time;
    return isOwn || !kinds.some(offersHelp) ? choice : null;
  }

  function coverOf({ message, role }: Sighting, assessment: Assessment, choice: Choice | null) {
    // The model goes first, so that a hidden person's threat is still labelled and recorded.
    const kind = kindsIn(assessment).find((kind) => isWanted(message, kind));
    if (kind && choice !== "fine") return coverFor("bullying", kind, assessment.urgent);
    if (choice === "cover") return coverFor("your-choice");
    if (isHidden(message.author)) return coverFor("muted-person");
    if (choice !== "fine") {
      if (hasMutedWord(message.text)) return coverFor("muted-word");
      if (assessment.unchecked === "length") return coverFor("too-long");
    }
    return role !== "text" && settings.hideAllUntil > now ? coverFor("hide-all") : null;
  }

  return (sighting, assessment) => {
    if (sighting.mine) return LEFT_ALONE;
    const choice = choiceAbout(sighting, kindsIn(assessment));
    const stated = corrections.about(sighting)?.statedCategory;
    const cover = stated ? coverAs(stated, assessment) : coverOf(sighting, assessment, choice);
    return { cover, choice, unchecked: assessment.unchecked };
  };
}

/** The user's word names the kind, but takes away no help that the model's would offer. */
function coverAs(stated: Category, assessment: Assessment): Cover {
  const cover = coverFor("bullying", stated, assessment.urgent);
  return { ...cover, offersHelp: [stated, ...kindsIn(assessment)].some(offersHelp) };
}

/** Whether a decision puts its message in the record, with no word from the user. */
export function isEvidence({ role, maybeMine }: Sighting, { cover }: Decision): boolean {
  return cover?.reason === "bullying" && role !== "text" && !maybeMine;
}
