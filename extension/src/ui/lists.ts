/** The list with the item in it or out of it. */
export function toggled<T>(list: T[], item: T, isIn: boolean): T[] {
  const others = list.filter((other) => other !== item);
  return isIn ? [...others, item] : others;
}
