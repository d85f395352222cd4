/** Gets the model's word on what a page sends. */

import type { Assessment, Strictness } from "../domain/assessment";
import { authorKey } from "../domain/author";
import type { Message } from "../domain/message";
import type { Sighting } from "../domain/sighting";
import { assess, startAssessing } from "../engine/assess";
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

/**
 * A shared post names where it was said, and a chat's title or address can out a child as surely
 * as the post can. So it is sensitive if its place is, or if its place cannot be judged.
 */
export async function withItsPlace(assessment: Assessment, message: Message): Promise<Assessment> {
  if (assessment.sensitive) return assessment;
  const judged = withEngine(async (engine) => {
    const [place] = await assess(remembering(engine), [placeOf(message)], { strictness: "strict" });
    return place?.sensitive ?? true;
  });
  return { ...assessment, sensitive: await judged.catch(() => true) };
}

/** Ids and the sender's handle say nothing about the user, and would be read as misspelt words. */
function placeOf({ conversation: { title, address }, author }: Message): string {
  const parts = address?.split(/[/?&=#@]/) ?? [];
  const words = parts.filter((part) => /^[A-Z]?[a-z_.-]+$/.test(part) && part !== author.handle);
  return [title ?? "", ...words].join(" ");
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
