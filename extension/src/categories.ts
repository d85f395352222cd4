/** The kinds of bullying, and how they are put to the person being protected. */

export const CATEGORIES = {
  insult: { name: "Insults", why: "It looks like an insult or a put-down." },
  exclusion: { name: "Shutting people out", why: "It looks like it shuts someone out." },
  identity: {
    name: "Attacks on who someone is",
    why: "It looks like an attack on who someone is.",
  },
  sexual: { name: "Sexual harassment", why: "It looks like sexual harassment." },
  threat: { name: "Threats", why: "It looks like a threat." },
  self_harm: {
    name: "Urging self-harm",
    why: "It looks like it urges someone to hurt themselves.",
  },
  blackmail: { name: "Blackmail", why: "It looks like blackmail." },
} as const;

export type Category = keyof typeof CATEGORIES;

export const CATEGORY_IDS = Object.keys(CATEGORIES) as Category[];

/** Fixed here as well as in the bundle, so that no update can make these quieter. */
export const URGENT_CATEGORIES: readonly Category[] = ["threat", "self_harm", "blackmail"];

export function offersHelp(category: Category | null): boolean {
  return category !== null && (category === "sexual" || URGENT_CATEGORIES.includes(category));
}
