/** Puts any model's features on one scale, so that "similar" means the same for every bundle. */

export type Point = number[];

export interface Space {
  means: number[];
  spreads: number[];
}

/** Keeps a feature that barely varies from being blown up into noise. */
const SPREAD_FLOOR = 0.1;

const average = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function spaceOf(sample: Float32Array[]): Space {
  const columns = Array.from(sample[0] ?? [], (_, column) => sample.map((row) => row[column] ?? 0));
  const deviations = columns.map((column) => {
    const mean = average(column);
    return Math.sqrt(average(column.map((value) => (value - mean) ** 2)));
  });
  const floor = SPREAD_FLOOR * average(deviations) || 1;
  return { means: columns.map(average), spreads: deviations.map((spread) => spread + floor) };
}

/** Standardised, and of length 1. */
export function place(features: Float32Array, { means, spreads }: Space): Point {
  const point = Array.from(
    features,
    (value, index) => (value - (means[index] ?? 0)) / (spreads[index] ?? 1),
  );
  const length = Math.sqrt(dot(point, point)) || 1;
  return point.map((value) => value / length);
}

export function dot(first: number[], second: number[]): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++)
    sum += (first[index] ?? 0) * (second[index] ?? 0);
  return sum;
}
