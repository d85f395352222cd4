import type { Post } from "../platform/page-api";
import type { Category } from "./categories";

export const KEEP_DAYS = 90;
export const MAX_NOTE_LENGTH = 5000;

/** One post in the user's own record. */
export interface Entry extends Omit<Post, "echo" | "maybeMine"> {
  /** A random UUID. */
  id: string;
  /** The site's name, such as "Instagram", or its host name. */
  site: string;
  /** When it was first seen, in milliseconds since 1970. */
  seenAt: number;
  /** Null where the model did not flag it, and the user added it. */
  category: Category | null;
  urgent: boolean;
  score: number | null;
  modelVersion: string | null;
  /** A person said that it is bullying. Until then a flag is only automatic. */
  confirmed: boolean;
  /** Saved entries never expire. */
  saved: boolean;
  note: string;
}

/** What the model made of a post. */
export type Finding = Pick<Entry, "category" | "urgent" | "score" | "modelVersion">;

export type EntryChange = Partial<Pick<Entry, "aimed" | "confirmed" | "saved" | "note">>;
