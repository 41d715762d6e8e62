import { evenShares } from "../../engine/shares";

/** Series of equal length in one array, in either of NumPy's two layouts. */
export interface Shape {
  paths: number;
  steps: number;
  /** Whether a path's values lie side by side. Otherwise a time step's do. */
  pathMajor: boolean;
}

/** A step moves the average towards its value by `alpha`, or by its own weight if there are gaps. */
export interface Problem extends Shape {
  values: Float64Array;
  alpha: number;
  weights?: Float64Array;
}

/** The first `steps` steps of `paths` paths, from path `first` on. */
export interface Block {
  first: number;
  paths: number;
  steps: number;
}

export function stridesOf({ paths, steps, pathMajor }: Shape): { path: number; time: number } {
  return pathMajor ? { path: steps, time: 1 } : { path: 1, time: paths };
}

export type Floats = Float32Array | Float64Array;

/** Calls back with where each contiguous run of a block starts, in the whole and in the block. */
export function forEachRun(
  shape: Shape,
  block: Block,
  visit: (whole: number, part: number, length: number) => void,
): void {
  const { first, paths, steps } = block;
  if (shape.pathMajor) {
    for (let path = 0; path < paths; path++)
      visit((first + path) * shape.steps, path * steps, steps);
  } else if (paths === shape.paths) visit(0, 0, paths * steps);
  else
    for (let step = 0; step < steps; step++) visit(step * shape.paths + first, step * paths, paths);
}

export function cutValues(values: Floats, shape: Shape, block: Block): Float64Array {
  const part = new Float64Array(block.paths * block.steps);
  forEachRun(shape, block, (from, to, length) =>
    part.set(values.subarray(from, from + length), to),
  );
  return part;
}

export function cut(problem: Problem, block: Block): Problem {
  const { paths, steps } = block;
  if (paths === problem.paths && steps === problem.steps) return problem;
  return {
    ...problem,
    paths,
    steps,
    values: cutValues(problem.values, problem, block),
    weights: problem.weights && cutValues(problem.weights, problem, block),
  };
}

/** The paths of a block, in even shares. */
export function shares({ paths, steps }: Block, workers: number): Block[] {
  return evenShares(paths, workers).map(({ from, count }) => ({
    first: from,
    paths: count,
    steps,
  }));
}
