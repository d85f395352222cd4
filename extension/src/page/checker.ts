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

/** Each method gives null if the background fails. */
export class Checker {
  isFailing = false;

  constructor(private readonly events: CheckerEvents) {}

  glance(sightings: Sighting[]): Promise<(Decision | null)[] | null> {
    return this.request(sightings, () => ask("glance", { sightings }));
  }

  judge(sightings: Sighting[]): Promise<Decision[] | null> {
    return this.request(sightings, () => ask("judge", { sightings }));
  }

  private async request<Answer extends Decision | null>(
    sightings: Sighting[],
    send: () => Promise<Answer[]>,
  ): Promise<Answer[] | null> {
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
