/** Gets the model's word on what a page sends. */

import type { Assessment, Strictness } from "../domain/assessment";
import { authorKey } from "../domain/author";
import type { Sighting } from "../domain/sighting";
import { startAssessing } from "../engine/assess";
import { remembering } from "../engine/memory";
import { withEngine } from "./model";

export interface Pending {
  assessment: Promise<Assessment>;
  /** The same, once it is known. */
  known?: Assessment;
}

/** One for each sighting. It resolves once the first stage has settled all that it can. */
export function assessSightings(sightings: Sighting[], strictness: Strictness): Promise<Pending[]> {
  const texts = sightings.map(({ message }) => message.text);
  const options = { strictness, senders: sendersOf(sightings) };
  return withEngine(async (engine) => {
    const { firstStage, assessments } = startAssessing(remembering(engine), texts, options);
    const pending = assessments.map(track);
    // One task later, all that needs no second look is known. The engine's turn ends there.
    const nextTask = firstStage.then(() => new Promise((resume) => setTimeout(resume)));
    await Promise.race([Promise.all(assessments), nextTask]);
    return pending;
  });
}

function track(assessment: Promise<Assessment>): Pending {
  const pending: Pending = { assessment };
  // Whoever waits for the assessment hears of a failure.
  assessment.then((known) => Object.assign(pending, { known })).catch(() => {});
  return pending;
}

/**
 * Names each unbroken run of one author's messages. Unsigned messages are taken as one person's
 * only where they are aimed at the user, as in a direct chat.
 */
function sendersOf(sightings: Sighting[]): string[] {
  let run = -1;
  let previous: string | null = null;
  return sightings.map(({ message, role, follows }) => {
    const author = authorKey(message.author) ?? (message.aimed ? "unsigned" : null);
    const sender = role === "message" ? author : null;
    if (!follows || sender === null || sender !== previous) run++;
    previous = sender;
    return String(run);
  });
}
