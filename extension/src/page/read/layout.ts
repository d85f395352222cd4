/** The rules in force on this page, as questions about its elements. */

import type { PostKind, PostRule, SiteRule } from "../../domain/sites/schema";
import { findAll, findsAny } from "./lookup";

export class Layout {
  readonly textSelectors: string[];
  /** Those that name this host. One that is only being tried cannot say what should be here. */
  readonly namedSites: SiteRule[];
  private readonly rules: { rule: PostRule; selector: string }[];
  private readonly anyText: string;
  private readonly quoteText: string;
  private readonly quoteContainers: string[];

  constructor(readonly sites: SiteRule[]) {
    const rules = sites.flatMap((site) => site.posts);
    const quotes = rules.filter((rule) => rule.kind === "quote");
    this.namedSites = sites.filter((site) => site.hosts.includes(location.hostname));
    this.rules = rules.map((rule) => ({ rule, selector: anyOf(rule.text) }));
    this.textSelectors = rules.flatMap((rule) => rule.text);
    this.anyText = anyOf(this.textSelectors);
    this.quoteText = anyOf(quotes.flatMap((rule) => rule.text));
    this.quoteContainers = quotes.flatMap((rule) => rule.container ?? []);
  }

  /** The first rule that takes this element for a post's text. */
  ruleFor(element: Element): PostRule | null {
    if (!element.matches(this.anyText)) return null;
    return this.rules.find(({ selector }) => element.matches(selector))?.rule ?? null;
  }

  /** True for a match inside another post's text, unless it is a quote in a reply. */
  isPartOfPost(element: Element): boolean {
    const around = this.isQuote(element) ? this.quoteText : this.anyText;
    return Boolean(element.parentElement?.closest(around));
  }

  overlapsPostText(element: Element): boolean {
    return Boolean(element.closest(this.anyText) ?? element.querySelector(this.anyText));
  }

  isQuote(element: Element): boolean {
    return element.matches(this.quoteText);
  }

  /** Matches where one post's parts end and those of a reply or quote begin. */
  boundary(rule: PostRule): string {
    return anyOf([rule.container ?? [], this.quoteContainers].flat());
  }

  /** Whether the site says that a post of this kind belongs on the page as it is now. */
  expects(kind: Exclude<PostKind, "quote" | "preview">): boolean {
    const element = document.documentElement;
    return this.namedSites.some((site) => findsAny(site.expect?.[kind], { element }));
  }

  /** The signed-in user's names, as far as the page shows them. */
  userNames(): string[] {
    const element = document.documentElement;
    return this.sites.flatMap((site) =>
      (site.me ?? []).flatMap((lookup) => findAll([lookup], { element }).next().value || []),
    );
  }
}

/** `:is()` forgives a selector that this browser does not know, and an empty list. */
export function anyOf(selectors: string[]): string {
  return `:is(${selectors.join(", ")})`;
}
