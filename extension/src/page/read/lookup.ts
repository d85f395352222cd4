/** Carries out the lookups of a site rule. */

import type { Lookup, UserLookup } from "../../domain/sites/schema";
import { closest, parentOf, shadowRootOf } from "../dom";
import { pageAttribute } from "../veil/overrides";
import { readText } from "./text";

type PathLookup = Extract<Lookup, { path: string }>;
type ElementLookup = Exclude<Lookup, PathLookup | { address: string }>;

export interface Scope {
  element: Element;
  /** Tells the post's own parts from those of a quote or reply inside it. */
  owns?: (part: Element) => boolean;
  /** What `within` lookups found. Posts read together share it, as they share ancestors. */
  shared?: SharedFinds;
}

export type SharedFinds = Map<Lookup, Map<Element, string[]>>;

/** Everything that the lookups find, lazily and in order. */
export function* findAll(lookups: UserLookup[] | undefined, scope: Scope): Generator<string> {
  for (const lookup of lookups ?? []) {
    if ("path" in lookup) yield* findInPath(lookup, scope);
    else if ("address" in lookup) yield* extract(location.href, lookup.address);
    else if ("cookie" in lookup) yield* extract(cookieNamed(lookup.cookie), lookup.pattern);
    else if (lookup.within) yield* findWithin(lookup, lookup.within, scope);
    else yield* findIn(lookup, scope);
  }
}

export function findFirst(lookups: UserLookup[] | undefined, scope: Scope): string | null {
  for (const value of findAll(lookups, scope)) if (value) return value;
  return null;
}

export function findsAny(lookups: Lookup[] | undefined, scope: Scope): boolean {
  return !findAll(lookups?.map(forPresence), scope).next().done;
}

const presenceLookups = new WeakMap<Lookup, Lookup>();

/** Only presence is asked, so the text of what may be a whole feed is not read. */
function forPresence(lookup: Lookup): Lookup {
  if ("path" in lookup || "address" in lookup || lookup.pattern || lookup.attribute) return lookup;
  const presence = presenceLookups.get(lookup) ?? { ...lookup, pattern: "" };
  presenceLookups.set(lookup, presence);
  return presence;
}

function cookieNamed(name: string): string {
  // A sandboxed frame has no cookies, and throws if asked for them.
  if (origin === "null") return "";
  const cookie = document.cookie.split("; ").find((pair) => pair.startsWith(`${name}=`));
  return new URLSearchParams(cookie).get(name) ?? "";
}

function findInPath({ path, unless }: PathLookup, { element }: Scope): string[] {
  const found = extract(location.pathname, path);
  return found.length > 0 && unless && element.closest(unless) ? [] : found;
}

function findWithin(lookup: ElementLookup, within: string, { element, shared }: Scope): string[] {
  const ancestor = closest(parentOf(element), within);
  if (!ancestor) return [];
  const finds = shared?.get(lookup) ?? new Map<Element, string[]>();
  const values = finds.get(ancestor) ?? [...findIn(lookup, { element: ancestor })];
  shared?.set(lookup, finds.set(ancestor, values));
  return values;
}

function* findIn(lookup: ElementLookup, { element, owns }: Scope): Generator<string> {
  for (const part of lookup.select ? select(element, lookup.select) : [element]) {
    if (part !== element && owns && !owns(part)) continue;
    const value = lookup.pattern === "" ? "" : valueIn(part, lookup);
    if (value !== null) yield* extract(value, lookup.pattern);
  }
}

function* select(element: Element, selector: string): Generator<Element> {
  for (const root of [element, shadowRootOf(element)]) {
    // The first match is nearly always the one, and spares a search of every reply below it.
    const first = root?.querySelector(selector);
    if (!root || !first) continue;
    yield first;
    yield* [...root.querySelectorAll(selector)].slice(1);
  }
}

function valueIn(element: Element, { attribute, style }: ElementLookup): string | null {
  if (attribute) return pageAttribute(element, attribute);
  if (style) return getComputedStyle(element).getPropertyValue(style);
  return readText(element)
    .replace(/\p{Bidi_Control}/gu, "")
    .replaceAll("\n", " ");
}

/** The first group that took part in the match, or else the whole match. */
function extract(value: string, pattern: string | undefined): string[] {
  if (!pattern) return [value];
  const match = new RegExp(pattern, "u").exec(value);
  return match ? [match.slice(1).find(Boolean) ?? match[0]] : [];
}
