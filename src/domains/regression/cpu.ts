import type { Steps } from "../../engine/benchmark/tasks";
import { Wasm } from "../../io/wasm";
import kernelsUrl from "./assembly/index.wasm?url&inline";
import { DOUBLE_FRAME } from "./variants";
import type { Data, Design, Point, Sums } from "./model";

/** `begin` starts a run, as a sampler's start-up does; `evaluate` is then called for each point. */
export interface Evaluator {
  begin?(): unknown;
  evaluate(point: Point): Sums | Promise<Sums>;
}

export function doubleInto<Out extends Float32Array | Float64Array>(
  x: Float64Array,
  out: Out,
): Out {
  for (let i = 0; i < x.length; i++) out[i] = x[i] * 2;
  return out;
}

function saturated(x: Float64Array, gamma: number): Float64Array {
  const z = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) z[i] = x[i] / (1 + gamma * Math.abs(x[i]));
  return z;
}

function residualsOf(z: Float64Array, y: Float64Array, beta: readonly number[]): Float64Array {
  const rows = y.length;
  const residuals = y.slice();
  for (const [k, coefficient] of beta.entries()) {
    for (let i = 0, at = k * rows; i < rows; i++) residuals[i] -= z[at++] * coefficient;
  }
  return residuals;
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Σ r·∂z/∂gamma for one column: the derivative of the saturating design is −z·|z|. */
function slopeSum(residuals: Float64Array, z: Float64Array): number {
  let total = 0;
  for (let i = 0; i < z.length; i++) total -= residuals[i] * z[i] * Math.abs(z[i]);
  return total;
}

/** As in NumPy: each expression makes a new array. */
export function asWritten({ rows, x, y }: Data, design: Design, { step }: Steps): Evaluator {
  return {
    evaluate({ beta, gamma }) {
      const z =
        design === "doubled"
          ? step(DOUBLE_FRAME, () => doubleInto(x, new Float64Array(x.length)))
          : step("X ./ (1 + gamma * abs(X))", () => saturated(x, gamma));
      return step("normal_id_glm_lpdf", () => {
        const residuals = residualsOf(z, y, beta);
        const columns = beta.map((_, k) => z.subarray(k * rows, (k + 1) * rows));
        const slopes = design === "doubled" ? [] : columns.map((each) => slopeSum(residuals, each));
        const slope = slopes.reduce((total, each, k) => total + beta[k] * each, 0);
        return [dot(residuals, residuals), ...columns.map((each) => dot(residuals, each)), slope];
      });
    },
  };
}

/** The sums for X * 2 and beta, from those for X and 2 * beta. */
export function fromDoubledCoefficients([squares, ...rest]: Sums): Sums {
  return [squares, ...rest.map((value) => 2 * value)];
}

interface Exports {
  residualSums(
    x: number,
    y: number,
    rows: number,
    predictors: number,
    beta: number,
    sums: number,
  ): void;
}

export function tuned({ rows, predictors, ...data }: Data, { step }: Steps): Evaluator {
  const wasm = new Wasm<Exports>(kernelsUrl);
  const padded = 4 * Math.ceil(rows / 4);
  const [x, y, beta, sums] = [padded * predictors, padded, predictors, predictors + 2].map(
    (values) => wasm.allocate(8 * values),
  );
  wasm.write(y, data.y);
  for (let k = 0; k < predictors; k++)
    wasm.write(x + 8 * k * padded, data.x.subarray(k * rows, (k + 1) * rows));
  return {
    evaluate: (point) =>
      step("residuals and sums in one pass", () => {
        const doubled = Float64Array.from(point.beta, (value) => 2 * value);
        wasm.write(beta, doubled);
        wasm.exports.residualSums(x, y, padded, predictors, beta, sums);
        return fromDoubledCoefficients([...wasm.view(Float64Array, sums, predictors + 2)]);
      }),
  };
}
