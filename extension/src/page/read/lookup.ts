/** Carries out the lookups of a site rule. */

import type { Lookup } from "../../domain/sites/schema";
import { closest, parentOf, shadowRootOf } from "../dom";
import { pageAttribute } from "../veil/overrides";
import { readText } from "./text";

type PathLookup = Extract<Lookup, { path: string }>;
type ElementLookup = Exclude<Lookup, PathLookup>;

export interface Scope {
  element: Element;
  /** Tells the post's own parts from those of a quote or reply inside it. */
  owns?: (part: Element) => boolean;
  /** What `within` lookups found. Posts read together share it, as they share ancestors. */
  shared?: SharedFinds;
}

export type SharedFinds = Map<Lookup, Map<Element, string[]>>;

/** Everything that the lookups find, lazily and in order. */
export function* findAll(lookups: Lookup[] | undefined, scope: Scope): Generator<string> {
  for (const lookup of lookups ?? []) {
    if ("path" in lookup) yield* findInPath(lookup, scope);
    else if (lookup.within) yield* findWithin(lookup, lookup.within, scope);
    else yield* findIn(lookup, scope);
  }
}

export function findFirst(lookups: Lookup[] | undefined, scope: Scope): string | null {
  for (const value of findAll(lookups, scope)) if (value) return value;
  return null;
}

export function findsAny(lookups: Lookup[] | undefined, scope: Scope): boolean {
  // Only presence is asked, so the text of what may be a whole feed is not read.
  const presence = lookups?.map((lookup) =>
    "path" in lookup || lookup.pattern || lookup.attribute ? lookup : { ...lookup, pattern: "" },
  );
  return !findAll(presence, scope).next().done;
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
