/** How sharing is put to the child. */

import type { Audience, Level } from "./protocol/messages";

export const LEVEL_WORDS: Record<Level, { name: string; meaning: string; inSign: string }> = {
  chosen: {
    name: "Only posts I send",
    meaning: "They see a post only when you press Send on it.",
    inSign: "only posts that you send",
  },
  alerts: {
    name: "Posts I send, plus counts and alerts",
    meaning:
      "They also see how many flagged posts were aimed at you each day, and when one was urgent. Not the words, the site, the sender or the kind.",
    inSign: "posts that you send, daily counts and urgent alerts",
  },
  flagged: {
    name: "Every flagged post aimed at me",
    meaning:
      "They also see those posts, with the sender, the site and the name of the chat. Blackmail, and anything that looks sexual or about who you are, waits until you say yes. Feedveil can miss one, so if there is something that they must not find out, pick another choice.",
    inSign: "every flagged post aimed at you",
  },
};

export function namesOf({ adults }: Audience): string {
  return new Intl.ListFormat("en-GB").format(adults) || "nobody";
}

export function signFor({ audience, level }: { audience: Audience; level: Level }): string {
  return `Sharing with ${namesOf(audience)}: ${LEVEL_WORDS[level].inSign}.`;
}
