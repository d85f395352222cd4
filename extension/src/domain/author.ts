/** Telling who wrote a message. core/feedveil/message.py does the same. */

import type { Author } from "./message";

/** Sites ignore a handle's letter case, and people type it with or without its sign. */
export function plainName(name: string): string {
  return name
    .replace(/\p{Bidi_Control}/gu, "")
    .trim()
    .replace(/^(@|\/?u\/)/, "")
    .normalize()
    .toLowerCase();
}

export function shownName({ name, handle }: Author): string | null {
  return name || handle || null;
}

/** Equal for one person on one site. A name never matches a handle, which it can copy. */
export function authorKey({ id, handle, name }: Author): string | null {
  if (id) return `id:${id}`;
  if (handle) return `handle:${plainName(handle)}`;
  return name ? `name:${plainName(name)}` : null;
}

/**
 * Whether the user wrote it. Where the page says who they are, that decides, and the names that
 * they typed count for nothing. Anyone can copy a shown name, so that alone gives only "maybe".
 */
export function isUser(author: Author, user: Author, ownNames: string[]): "yes" | "maybe" | "no" {
  const is = (name: string | null, names: (string | null)[]) =>
    name !== null && names.some((other) => other !== null && plainName(other) === plainName(name));
  if (user.id && author.id) return user.id === author.id ? "yes" : "no";
  if (user.handle && author.handle) return is(author.handle, [user.handle]) ? "yes" : "no";
  // A page that knows no id for them would show none beside their own messages.
  if (user.name && author.id && !author.handle) return "no";
  if (is(author.handle, ownNames)) return "yes";
  const names = user.name ? [user.name] : [user.handle, ...ownNames];
  return is(author.name, names) && (user.name || !author.handle) ? "maybe" : "no";
}
