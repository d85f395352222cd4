/** How posts stand to the user: written by them, aimed at them, or neither. */

import type { PostRule } from "../../rules/schema";
import type { Layout } from "./layout";
import { findAll, findsAny, type SharedFinds } from "./lookup";
import { type Content, plainHandle, scopeOf } from "./post";
import { wordsOf } from "./text";

/** Made afresh for each batch of posts, since the page may have changed. */
export class Audience {
  readonly names: string[];
  private readonly shared: SharedFinds = new Map();

  constructor(
    private readonly layout: Layout,
    ownNames: string[],
  ) {
    this.names = [...layout.userNames(), ...ownNames].map(comparable);
  }

  /** Anyone can copy a display name, so it counts only where the site shows no handle. */
  wrote({ mine, handle, displayName }: Content): boolean {
    const author = handle ?? displayName;
    return mine || (author !== null && this.names.includes(comparable(author)));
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
    return this.names.some((name) => words.includes(wordsOf(name)));
  }
}

function comparable(name: string): string {
  return plainHandle(name.trim()).toLowerCase();
}
