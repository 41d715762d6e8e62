/** What pandas' `ewm(adjust=False).mean()` gives, in float64, and how far an answer is from it. */
import { stridesOf, type Floats, type Problem, type Shape } from "./paths";

/** A gap is NaN or, as pandas has it, infinite. The average is NaN until a path's first value. */
export function referenceAverages(values: Float64Array, shape: Shape, alpha: number): Float64Array {
  const stride = stridesOf(shape);
  const averages = new Float64Array(values.length);
  const average = new Float64Array(shape.paths).fill(NaN);
  const oldWeight = new Float64Array(shape.paths).fill(1);
  for (let step = 0; step < shape.steps; step++) {
    for (let path = 0; path < shape.paths; path++) {
      const at = step * stride.time + path * stride.path;
      const old = (oldWeight[path] *= 1 - alpha);
      if (Number.isFinite(values[at])) {
        average[path] = Number.isNaN(average[path])
          ? values[at]
          : (old * average[path] + alpha * values[at]) / (old + alpha);
        oldWeight[path] = 1;
      }
      averages[at] = average[path];
    }
  }
  return averages;
}

/**
 * Turns gaps into weights, so that every variant is the same recurrence with no branch. A gap has
 * weight 0, and the value after it weighs more, since the average has aged. Fills `values` in place.
 */
export function withGapsWeighted(values: Float64Array, shape: Shape, alpha: number): Problem {
  if (values.every(Number.isFinite)) return { ...shape, values, alpha };
  const stride = stridesOf(shape);
  const weights = new Float64Array(values.length);
  for (let path = 0; path < shape.paths; path++) {
    const start = path * stride.path;
    let oldWeight = 1;
    let started = false;
    for (let step = 0, at = start; step < shape.steps; step++, at += stride.time) {
      oldWeight *= 1 - alpha;
      if (Number.isFinite(values[at])) {
        if (!started) for (let gap = start; gap < at; gap += stride.time) values[gap] = values[at];
        weights[at] = alpha / (oldWeight + alpha);
        oldWeight = 1;
        started = true;
      } else values[at] = 0;
    }
  }
  return { ...shape, values, alpha, weights };
}

const PATHS_SHOWN = 8;

/** The first few paths' values at the last step. */
export function finalsOf(values: Floats, shape: Shape): (number | null)[] {
  const stride = stridesOf(shape);
  return Array.from({ length: Math.min(shape.paths, PATHS_SHOWN) }, (_, path) => {
    const value = values[path * stride.path + (shape.steps - 1) * stride.time];
    return Number.isFinite(value) ? value : null;
  });
}

/** The largest difference in any path, as a share of that path's largest average. */
export function errorOf(found: ArrayLike<number>, reference: Float64Array, shape: Shape): number {
  const difference = new Float64Array(shape.paths);
  const scale = new Float64Array(shape.paths);
  for (let at = 0; at < reference.length; at++) {
    if (Number.isNaN(reference[at])) continue;
    const path = shape.pathMajor ? Math.floor(at / shape.steps) : at % shape.paths;
    difference[path] = Math.max(difference[path], Math.abs(found[at] - reference[at]));
    scale[path] = Math.max(scale[path], Math.abs(reference[at]));
  }
  return difference.reduce(
    (worst, each, path) => Math.max(worst, each === 0 ? 0 : each / scale[path]),
    0,
  );
}
