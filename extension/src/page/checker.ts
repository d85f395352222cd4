/** Asks the background for decisions, and keeps track of whether it gives them. */

import type { Decision } from "../domain/cover";
import type { Sighting } from "../domain/sighting";
import { ask } from "../platform/page-api";
import { persistently } from "./background";

export interface CheckerEvents {
  /** With the error when a request fails, and with null when one succeeds. */
  health(failure: unknown): void;
  otherLanguage(): void;
}

/** A decision, or null where the background has failed. Undefined while it is still to come. */
export type Answer = Decision | null | undefined;

export class Checker {
  isFailing = false;

  constructor(private readonly events: CheckerEvents) {}

  /** Answers at once for all but the doubtful and what has to be recorded, and then for those. */
  async check(sightings: Sighting[], onAnswers: (answers: Answer[]) => void): Promise<void> {
    const failed = () => sightings.map(() => null);
    const quick = await this.request(sightings, () => ask("glance", { sightings }));
    onAnswers(quick?.map((decision) => decision ?? undefined) ?? failed());
    if (quick?.includes(null)) onAnswers((await this.judge(sightings)) ?? failed());
  }

  /** Null if the background fails. */
  judge(sightings: Sighting[]): Promise<Decision[] | null> {
    return this.request(sightings, () => ask("judge", { sightings }));
  }

  private async request<Reply extends Decision | null>(
    sightings: Sighting[],
    send: () => Promise<Reply[]>,
  ): Promise<Reply[] | null> {
    if (sightings.length === 0) return [];
    try {
      const decisions = await persistently(send);
      this.isFailing = false;
      this.events.health(null);
      const isUnread = ({ role }: Sighting, index: number) =>
        role === "message" && decisions[index]?.unchecked === "language";
      if (sightings.some(isUnread)) this.events.otherLanguage();
      return decisions;
    } catch (failure) {
      this.isFailing = true;
      this.events.health(failure);
      return null;
    }
  }
}
