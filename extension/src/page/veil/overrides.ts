/** Attributes of the page's that are replaced while a post is covered, and later put back. */

interface Override {
  original: string | null;
  value: string;
  /** One label can repeat two posts, such as a reply and its quote. */
  owners: Set<Overrides>;
}

const inForce = new WeakMap<Element, Map<string, Override>>();

/** Stands for an element's text, which for `<title>` is as much a label as any attribute. */
export const TEXT = "#text";

/** The attribute as the page last set it. */
export function pageAttribute(element: Element, name: string): string | null {
  const current = get(element, name);
  const override = inForce.get(element)?.get(name);
  return override && current === override.value ? override.original : current;
}

export class Overrides {
  private readonly elements = new Set<Element>();

  set(element: Element, name: string, value: string): void {
    const original = pageAttribute(element, name);
    const overrides = inForce.get(element) ?? new Map<string, Override>();
    const owners = overrides.get(name)?.owners ?? new Set();
    inForce.set(element, overrides.set(name, { original, value, owners: owners.add(this) }));
    this.elements.add(element);
    if (get(element, name) !== value) put(element, name, value);
  }

  restore(): void {
    for (const element of this.elements) {
      const overrides = inForce.get(element);
      for (const [name, { owners }] of overrides ?? []) {
        if (!owners.delete(this) || owners.size > 0) continue;
        const original = pageAttribute(element, name);
        overrides?.delete(name);
        put(element, name, original);
      }
    }
    this.elements.clear();
  }
}

function get(element: Element, name: string): string | null {
  return name === TEXT ? (element.firstChild?.nodeValue ?? null) : element.getAttribute(name);
}

function put(element: Element, name: string, value: string | null): void {
  if (name !== TEXT) {
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  } else if (element.firstChild) {
    // The page's framework may hold on to this very node.
    element.firstChild.nodeValue = value;
  }
}
