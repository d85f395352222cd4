/** Compares rules by content. Storage and messaging may reorder an object's keys. */
export function isSame(first: unknown, second: unknown): boolean {
  return JSON.stringify(canonical(first)) === JSON.stringify(canonical(second));
}

function canonical(value: unknown): unknown {
  return value && typeof value === "object"
    ? Object.keys(value)
        .sort()
        .map((key) => [key, canonical(Reflect.get(value, key))])
    : value;
}
