// Strokes as SVG paths.

import type { Stroke } from "../../records";

/** How far from a point its corner begins to be rounded, in the frame's pixels. */
const ROUNDING = 50;
const paths = new WeakMap<Stroke, string>();

export type Point = readonly [x: number, y: number];

export const pointsOf = (flat: readonly number[]): Point[] =>
  Array.from({ length: flat.length >> 1 }, (_, at) => [flat[2 * at] ?? 0, flat[2 * at + 1] ?? 0]);

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Close points make one smooth curve, and distant ones keep their straight lines. */
export function pathThrough(points: readonly Point[]): string {
  const parts = points.map((point, at) => {
    const [before, after] = [points[at - 1], points[at + 1]];
    if (!before) return `M${point}h0`;
    return after ? `L${towards(point, before)}Q${point} ${towards(point, after)}` : `L${point}`;
  });
  return parts.join("");
}

export function pathOf(stroke: Stroke): string {
  const path = paths.get(stroke) ?? pathThrough(pointsOf(stroke[2]));
  paths.set(stroke, path);
  return path;
}

/** Whether the stroke's ink comes within `reach` of the point. */
export function touches([, width, flat]: Stroke, point: Point, reach: number): boolean {
  return pointsOf(flat).some((to, at, points) => {
    const from = points[at - 1] ?? to;
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    const along = ((point[0] - from[0]) * x + (point[1] - from[1]) * y) / (x * x + y * y || 1);
    return distance(point, between(from, to, Math.min(1, Math.max(0, along)))) <= reach + width / 2;
  });
}

export const between = (from: Point, to: Point, part: number): Point => [
  from[0] + (to[0] - from[0]) * part,
  from[1] + (to[1] - from[1]) * part,
];

const towards = (from: Point, to: Point) =>
  between(from, to, Math.min(0.5, ROUNDING / distance(from, to))).map((each) => each.toFixed(1));
