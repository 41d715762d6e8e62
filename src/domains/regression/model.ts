/**
 * y ~ normal(Z * beta, sigma), beta ~ normal(0, 1), sigma ~ gamma(2, 1). The design matrix Z is
 * X * 2, or X ./ (1 + gamma * abs(X)) with gamma ~ exponential(1). Constants are kept, and the
 * gradient is in the parameters as written, with no change of variables.
 */
export type Design = "doubled" | "saturating";

/** Each thread of the GPU's kernel keeps a sum for every predictor. */
export const MAX_PREDICTORS = 48;

export interface Data {
  rows: number;
  predictors: number;
  /** Column after column, as Stan stores a matrix. */
  x: Float64Array;
  y: Float64Array;
}

export interface Point {
  beta: number[];
  sigma: number;
  gamma: number;
}

/**
 * All that the rows contribute. With r = y − Z * beta: Σr², then Σ r·z for each predictor, then
 * Σ r·∂(Z * beta)/∂gamma. Shares of the rows add up.
 */
export type Sums = number[];

export interface Density {
  logDensity: number;
  /** For beta, sigma and, in the saturating design, gamma. */
  gradient: number[];
}

const LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

export function densityOf(
  sums: Sums,
  rows: number,
  { beta, sigma, gamma }: Point,
  design: Design,
): Density {
  const variance = sigma ** 2;
  const [squares] = sums;
  const likelihood = -rows * (LOG_ROOT_TWO_PI + Math.log(sigma)) - squares / (2 * variance);
  const betaPrior = beta.reduce((total, value) => total - LOG_ROOT_TWO_PI - value ** 2 / 2, 0);
  const logDensity = likelihood + betaPrior + Math.log(sigma) - sigma;
  const gradient = [
    ...beta.map((value, k) => sums[1 + k] / variance - value),
    (squares / variance - rows + 1) / sigma - 1,
  ];
  if (design === "doubled") return { logDensity, gradient };
  return {
    logDensity: logDensity - gamma,
    gradient: [...gradient, sums[1 + beta.length] / variance - 1],
  };
}

export function addSums(parts: readonly Sums[]): Sums {
  return parts.reduce((total, part) => total.map((value, index) => value + part[index]));
}

/** Row by row in float64, with Neumaier's compensation. Every variant is checked against it. */
export function referenceSums(
  { rows, predictors, x, y }: Data,
  { beta, gamma }: Point,
  design: Design,
): Sums {
  const totals = new Float64Array(predictors + 2);
  const lost = new Float64Array(predictors + 2);
  const add = (index: number, term: number): void => {
    const before = totals[index];
    const after = (totals[index] = before + term);
    lost[index] +=
      Math.abs(before) >= Math.abs(term) ? before - after + term : term - after + before;
  };
  const z = new Float64Array(predictors);
  const saturating = design === "saturating";
  for (let row = 0; row < rows; row++) {
    let residual = y[row];
    let slope = 0;
    for (let k = 0; k < predictors; k++) {
      const value = x[k * rows + row];
      z[k] = saturating ? value / (1 + gamma * Math.abs(value)) : 2 * value;
      residual -= z[k] * beta[k];
      if (saturating) slope -= z[k] * Math.abs(z[k]) * beta[k];
    }
    add(0, residual * residual);
    for (let k = 0; k < predictors; k++) add(1 + k, residual * z[k]);
    add(1 + predictors, residual * slope);
  }
  return Array.from(totals, (total, index) => total + lost[index]);
}

/** A log density can be near zero by chance, so its scale is at least the number of rows. */
export function errorOf(found: Density, reference: Density, rows: number): number {
  const differences = found.gradient.map((value, index) => value - reference.gradient[index]);
  return Math.max(
    Math.abs(found.logDensity - reference.logDensity) /
      Math.max(rows, Math.abs(reference.logDensity)),
    Math.hypot(...differences) / Math.hypot(...reference.gradient),
  );
}

export function cutRows(data: Data, from: number, rows: number): Data {
  if (rows === data.rows) return data;
  const { predictors } = data;
  const x = new Float64Array(rows * predictors);
  for (let k = 0; k < predictors; k++) {
    const start = k * data.rows + from;
    x.set(data.x.subarray(start, start + rows), k * rows);
  }
  return { rows, predictors, x, y: data.y.slice(from, from + rows) };
}
