/** The model's word on one message. It is stored whole, so that nothing scores a message twice. */

import type { Category } from "./categories";

export const STRICTNESSES = ["relaxed", "balanced", "strict"] as const;
export type Strictness = (typeof STRICTNESSES)[number];

export interface Assessment {
  score: number;
  /** Empty in an entry from the first release, which kept only `score`. */
  scores: Partial<Record<Category, number>>;
  /** The kind that scores highest. Null unless the message is flagged. */
  category: Category | null;
  /** Sure enough of a grave kind to alarm a parent. */
  urgent: boolean;
  /** It may be sexual, reveal who the person is, or hold a secret. */
  sensitive: boolean;
  /** Why the model could not judge all of it. A partly read text can be flagged as well. */
  unchecked: "language" | "length" | null;
  /** The bundle's version. */
  model: string;
}
