import type { Runnable, Steps } from "../../engine/benchmark/tasks";
import { Wasm } from "../../io/wasm";
import kernelsUrl from "./assembly/index.wasm?url&inline";
import { stridesOf, type Problem } from "./paths";

type Kernel = (
  x: number,
  weights: number,
  out: number,
  paths: number,
  steps: number,
  alpha: number,
) => void;

function nestedLoops(problem: Problem, ema: Float64Array): void {
  const { values: x, weights, alpha, paths, steps } = problem;
  const { path: pathStride, time } = stridesOf(problem);
  for (let path = 0; path < paths; path++) {
    let at = path * pathStride;
    ema[at] = x[at];
    for (let step = 1; step < steps; step++) {
      at += time;
      ema[at] = ema[at - time] + (weights ? weights[at] : alpha) * (x[at] - ema[at - time]);
    }
  }
}

export function asWritten(problem: Problem, { step }: Steps): Runnable<Float64Array> {
  const ema = new Float64Array(problem.values.length);
  return {
    run: () => step("for each path, for each step", () => nestedLoops(problem, ema)),
    result: () => ema,
  };
}

export function tuned(problem: Problem, { step }: Steps): Runnable<Float64Array> {
  const { paths, steps, alpha } = problem;
  const wasm = new Wasm<{ averagePathMajor: Kernel; averageTimeMajor: Kernel }>(kernelsUrl);
  const x = wasm.store(problem.values);
  const weights = problem.weights ? wasm.store(problem.weights) : 0;
  const out = wasm.allocate(8 * paths * steps);
  const { averagePathMajor, averageTimeMajor } = wasm.exports;
  const kernel = problem.pathMajor || paths === 1 ? averagePathMajor : averageTimeMajor;
  return {
    run: () => step("SIMD across paths", () => kernel(x, weights, out, paths, steps, alpha)),
    result: () => wasm.view(Float64Array, out, paths * steps).slice(),
  };
}
