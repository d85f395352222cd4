/** The rules in force on this page, as questions about its elements. */

import type { Author, Conversation } from "../../domain/message";
import type { PostKind, PostRule, SiteRule } from "../../domain/sites/schema";
import { frameHost } from "../dom";
import { pageConversation } from "./conversation";
import { findFirst, findsAny, type SharedFinds } from "./lookup";

export class Layout {
  readonly textSelectors: string[];
  /** A rule names this host and says what its posts look like. */
  readonly isKnownSite: boolean;
  /** The rules find no posts where some should be, so rows of other text are taken for messages. */
  seeksMessages = true;
  /** What lookups have found around posts since the page last changed. */
  readonly shared: SharedFinds = new Map();
  /** Those that name this host. One that is only being tried cannot say what should be here. */
  private readonly namedSites: SiteRule[];
  private readonly rules: { rule: PostRule; selector: string }[];
  private readonly typedQuotes: PostRule[];
  private readonly anyText: string;
  private readonly anyPart: string;
  private readonly quoteText: string;
  private readonly quoteContainers: string[];
  private page: { href: string; conversation: Conversation } | null = null;

  constructor(readonly sites: SiteRule[]) {
    const written = sites.flatMap((site) => site.posts);
    this.typedQuotes = written.flatMap(typedQuoteRule);
    const quotes = written.filter((rule) => rule.kind === "quote");
    const rules = [...this.typedQuotes, ...written];
    this.namedSites = sites.filter((site) => site.hosts.includes(frameHost()));
    this.isKnownSite = this.namedSites.some((site) => site.posts.length > 0);
    this.rules = rules.map((rule) => ({ rule, selector: anyOf(rule.text) }));
    this.textSelectors = rules.flatMap((rule) => rule.text);
    this.anyText = anyOf(this.textSelectors);
    this.anyPart = anyOf([...this.textSelectors, ...rules.flatMap((rule) => rule.ignore ?? [])]);
    this.quoteText = anyOf([...quotes, ...this.typedQuotes].flatMap((rule) => rule.text));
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

  /** Whether it is a post's text, holds one, or is left out of one. */
  hasRuleFor(element: Element): boolean {
    if (element.matches(this.anyPart)) return true;
    return element.firstElementChild !== null && element.querySelector(this.anyText) !== null;
  }

  isQuote(element: Element): boolean {
    return element.matches(this.quoteText);
  }

  isTypedQuote(rule: PostRule | null): boolean {
    return rule !== null && this.typedQuotes.includes(rule);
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

  /** Whether the site says that all messages on the page as it is now are the user's private ones. */
  isPrivate(): boolean {
    const element = document.documentElement;
    return this.namedSites.some((site) => findsAny(site.private, { element }));
  }

  /** False in a view that leaves out what ids are read from, such as a compact one's pictures. */
  showsAuthorIds({ authorId = [], container = "*" }: PostRule): boolean {
    const places = authorId.flatMap((lookup) => ("select" in lookup && lookup.select) || []);
    return document.querySelector(`${anyOf([container])} ${anyOf(places)}`) !== null;
  }

  /** The signed-in user, as far as the page shows them. */
  user(): Author {
    const element = document.documentElement;
    const find = (key: "myId" | "me" | "myName") =>
      findFirst(
        this.sites.flatMap((site) => site[key] ?? []),
        { element },
      );
    return { id: find("myId"), handle: find("me"), name: find("myName"), stated: false };
  }

  conversation(): Conversation {
    const { href } = location;
    if (this.page?.href !== href)
      this.page = { href, conversation: pageConversation(this.isKnownSite) };
    return this.page.conversation;
  }

  notePageChanged(): void {
    this.shared.clear();
    this.page = null;
  }
}

/** A quote that the writer typed is covered by itself, but is read as a post of theirs. */
function typedQuoteRule({ typedQuote, ...rule }: PostRule): PostRule[] {
  return typedQuote ? [{ ...rule, text: [`${anyOf(rule.text)} ${anyOf([typedQuote])}`] }] : [];
}

/** `:is()` forgives a selector that this browser does not know, and an empty list. */
export function anyOf(selectors: string[]): string {
  return `:is(${selectors.join(", ")})`;
}
