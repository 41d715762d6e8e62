/** Orthogonal U and V that rebuild A prove the singular values too, with no second SVD to trust. */
import { multiply } from "../matmul/cpu";
import { normOf, transposed } from "../matrix";
import { divided, scaleOf, type Decomposition, type Doubles } from "./decomposition";

export interface Errors {
  /** ‖A − U diag(s) Vᵀ‖ / ‖A‖, in Frobenius's norm. */
  reconstruction: number;
  /** The largest element of UᵀU − I and of VᵀV − I. */
  orthogonality: number;
}

function departureFromOrthogonal(q: Doubles): number {
  const gram = multiply({ a: transposed(q), b: q });
  let worst = 0;
  for (let index = 0; index < gram.length; index++) {
    worst = Math.max(worst, Math.abs(gram[index] - Number(index % (q.columns + 1) === 0)));
  }
  return worst;
}

function relativeResidual(a: Doubles, { u, s, v }: Decomposition): number {
  const scale = scaleOf(a.values);
  const { values } = divided(a, scale);
  const weighted = v.values.map((value, index) => value * (s[index % s.length] / scale));
  const residual = multiply({ a: u, b: transposed({ ...v, values: weighted }) });
  for (let index = 0; index < values.length; index++) residual[index] -= values[index];
  return normOf(residual) / (normOf(values) || 1);
}

/** Each is 1 at most, and NaN counts as that. */
export function errorsOf(a: Doubles, found: Decomposition): Errors {
  const bounded = (error: number): number => (error <= 1 ? error : 1);
  return {
    reconstruction: bounded(relativeResidual(a, found)),
    orthogonality: bounded(Math.max(...[found.u, found.v].map(departureFromOrthogonal))),
  };
}

export function allowedError({ rows, columns }: Doubles): number {
  return 4 * Number.EPSILON * (rows + columns + 8);
}
