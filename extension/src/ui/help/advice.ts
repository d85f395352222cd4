import { CATEGORIES, CATEGORY_IDS, GRAVE_CATEGORIES } from "../../domain/categories";

export interface Advice {
  title: string;
  steps: string[];
  /** Points to the service that helps take intimate pictures down. */
  pictures: boolean;
}

export const FIRST_STEPS = [
  "Don't reply. You don't owe them an answer, and you don't have to read any more.",
  "Keep it. Choose Save on the post, and it stays in your record even if they delete it.",
  "Tell an adult you trust. You could just say: “Something is happening online and I need help with it.”",
  "Then block the account and report it to the site.",
];

/** For each kind that offers help, with the grave ones first. */
export const ADVICE = new Map(
  [...GRAVE_CATEGORIES, ...CATEGORY_IDS].flatMap((id) => {
    const advice: Advice | null = CATEGORIES[id].help;
    return advice ? [[id as string, advice] as const] : [];
  }),
);
