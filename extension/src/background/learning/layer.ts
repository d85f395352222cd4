/**
 * A radial-basis layer with one unit for each known post. Its output is near 1 around the posts
 * that were rewarded and near 0 elsewhere. The numbers were set on the validation split of
 * tests/benchmarks/learning.py.
 */

import { dot, type Point } from "./space";

export interface Example {
  point: Point;
  /** 1 is a reward and 0 a penalty. */
  target: 0 | 1;
  /** The user's word is obeyed exactly. A reference post only holds back the spread. */
  isFromUser: boolean;
}

export type Layer = { point: Point; isFromUser: boolean; weight: number }[];

/** The wide part lets many corrections add up to a kind of post. */
const WIDE = 2;
/** The narrow part lets one correction settle its near copies, and no more. */
const NARROW = 12;
const USER_SLACK = 0.05;
const REFERENCE_SLACK = 8;
const ROUNDS = 60;

function activation(cosine: number, isExact: boolean): number {
  return Math.exp(WIDE * (cosine - 1)) + (isExact ? Math.exp(NARROW * (cosine - 1)) : 0);
}

/** Kernel ridge regression by Gauss-Seidel: each unit in turn is moved by its own post's error. */
export function trainLayer(examples: Example[]): Layer {
  if (!examples.some(({ target }) => target === 1)) return [];
  const activations = examples.map((post) =>
    examples.map((unit) =>
      activation(dot(post.point, unit.point), post.isFromUser && unit.isFromUser),
    ),
  );
  const weights = examples.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    examples.forEach(({ target, isFromUser }, index) => {
      const [row = [], weight = 0] = [activations[index], weights[index]];
      const slack = isFromUser ? USER_SLACK : REFERENCE_SLACK;
      const error = target - dot(row, weights) - slack * weight;
      weights[index] = weight + error / ((row[index] ?? 0) + slack);
    });
  }
  return examples.map(({ point, isFromUser }, index) => ({
    point,
    isFromUser,
    weight: weights[index] ?? 0,
  }));
}

export function output(layer: Layer, point: Point): number {
  return layer.reduce(
    (sum, unit) => sum + unit.weight * activation(dot(point, unit.point), unit.isFromUser),
    0,
  );
}
