/** How posts stand to the user: written by them, aimed at them, or neither. */

import type { PostRule } from "../../domain/sites/schema";
import type { Layout } from "./layout";
import { findAll, findsAny, type SharedFinds } from "./lookup";
import { type Content, plainHandle, scopeOf } from "./post";
import { wordsOf } from "./text";

/** Made afresh for each batch of posts, since the page may have changed. */
export class Audience {
  private readonly names: string[];
  private readonly shared: SharedFinds = new Map();

  /** `userNames` are read from the page; `ownNames` were typed in the settings. */
  constructor(
    private readonly layout: Layout,
    userNames: string[],
    private readonly ownNames: string[],
  ) {
    this.names = [...userNames, ...ownNames].map(comparable);
  }

  /** Anyone can copy a display name, so it counts only where the site shows nothing better. */
  wrote({ mine, handle, displayName }: Content, rule: PostRule | null): boolean {
    const author = handle ?? (rule?.mine ? null : displayName);
    return mine || (author !== null && this.names.includes(comparable(author)));
  }

  /** False when the page shows that someone else did. */
  mayHaveWritten({ handle, displayName }: Content, rule: PostRule | null): boolean {
    if (rule?.mine) return false;
    if (this.names.length === 0 || (handle ?? displayName) === null) return true;
    return displayName !== null && this.names.includes(comparable(displayName));
  }

  mayRepeatUser(container: Element, rule: PostRule | null): boolean {
    return !!rule?.maybeMine && findsAny(rule.maybeMine, scopeOf(container, rule, this.layout));
  }

  isAimedAt(content: Content, container: Element, rule: PostRule | null): boolean {
    if (rule?.kind === "message" || rule?.kind === "preview") return true;
    if (this.isNamedIn(content.text)) return true;
    if (!rule) return false;
    const scope = { ...scopeOf(container, rule, this.layout), shared: this.shared };
    if (findsAny(rule.toMe, scope)) return true;
    if (this.names.length === 0) return false;
    return [...findAll(rule.to, scope)].some((name) => this.names.includes(comparable(name)));
  }

  private isNamedIn(text: string): boolean {
    if (this.names.length === 0) return false;
    const words = wordsOf(text);
    // A handle may be an everyday word, so it counts only as @handle or u/handle.
    const mentions = text.toLowerCase().match(/(?<=@|\bu\/)[\p{L}\p{N}_.-]*[\p{L}\p{N}_]/gu) ?? [];
    const realNames = [...this.ownNames, ...this.names.filter((name) => name.includes(" "))];
    return (
      mentions.some((mention) => this.names.includes(mention)) ||
      realNames.some((name) => words.includes(wordsOf(name)))
    );
  }
}

function comparable(name: string): string {
  return plainHandle(name.trim()).toLowerCase();
}
