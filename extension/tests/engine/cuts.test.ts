import fc from "fast-check";
import { expect, test } from "vitest";
import { cutParts, cutWindows } from "../../src/engine/cuts";

const count = (length) => Array.from({ length }, (_, index) => index);

test("the last window ends with the text", () => {
  expect(cutWindows(count(7), 4, 2)).toEqual([
    [0, 1, 2, 3],
    [2, 3, 4, 5],
    [3, 4, 5, 6],
  ]);
  expect(cutWindows([], 4, 2)).toEqual([]);
});

test("windows have one length, never repeat, and keep whole every phrase that fits the overlap", () => {
  const sizes = fc.tuple(
    fc.integer({ min: 1, max: 300 }),
    fc.integer({ min: 1, max: 40 }),
    fc.nat(30),
  );
  const holds = fc.property(sizes, ([length, stride, overlap]) => {
    const windows = cutWindows(count(length), stride + overlap, stride);
    expect(new Set(windows.map((ids) => ids.length))).toEqual(
      new Set([Math.min(length, stride + overlap)]),
    );
    expect(new Set(windows.map((ids) => ids[0])).size).toBe(windows.length);
    const split = count(length).filter((first) => {
      const last = Math.min(first + overlap, length - 1);
      return !windows.some((ids) => ids.includes(first) && ids.includes(last));
    });
    expect(split).toEqual([]);
  });
  fc.assert(holds, { seed: 1 });
});

test("parts are bare, come once, and leave what is longer than a window to the windows", () => {
  const marks = { lineBreaks: new Set([2]), ends: new Set([0, 1]), dropped: new Set([0, 9]) };
  expect(cutParts([0, 5, 9, 6, 0, 1, 7, 7, 7, 7, 1, 8, 0, 8], 4, marks)).toEqual([[5, 6, 1], [8]]);
  expect(cutParts([5, 9, 0, 6], 4, marks)).toEqual([[5, 6], [5], [6]]);
});
