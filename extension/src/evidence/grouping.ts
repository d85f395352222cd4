export type Group<Item> = [Item, ...Item[]];

/** In order of first appearance. Those whose key is null are left out. */
export function grouped<Item>(items: Item[], keyOf: (item: Item) => string | null): Group<Item>[] {
  const groups = new Map<string, Group<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== null && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function largestFirst<Item>(groups: Group<Item>[]): Group<Item>[] {
  return groups.toSorted((a, b) => b.length - a.length);
}

export function countOf<Item>(items: Item[], test: (item: Item) => unknown): number {
  return items.reduce((count, item) => (test(item) ? count + 1 : count), 0);
}

/** One key for several values. */
export function keyOf(...parts: unknown[]): string {
  return JSON.stringify(parts);
}

/** Counted in whole characters, so that no emoji is cut in half. */
export function firstCharacters(text: string, count: number): string {
  return text.length <= count ? text : [...text.slice(0, 2 * count)].slice(0, count).join("");
}

/** Fills the {gaps} of a phrase from the contract. */
export function filled(phrase: string, values: Record<string, unknown>): string {
  return phrase.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
