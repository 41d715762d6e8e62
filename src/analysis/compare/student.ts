const STEPS = 4000;

/**
 * The t that |T| exceeds with probability `alpha`, for `freedom` ≥ 1 degrees, whole or not.
 * With t = √freedom / tan φ the density is sin φ to the power freedom − 1 on (0, π/2), which is
 * summed from the tail inwards on a grid that is finest in the tail.
 */
export function criticalT(alpha: number, freedom: number): number {
  const angleAt = (step: number): number => (Math.PI / 2) * (step / STEPS) ** 2;
  const tail = new Float64Array(STEPS + 1);
  for (let step = 0; step < STEPS; step++) {
    tail[step + 1] = tail[step] + (step + 0.5) * Math.sin(angleAt(step + 0.5)) ** (freedom - 1);
  }
  const wanted = alpha * tail[STEPS];
  const above = tail.findIndex((area) => area >= wanted);
  const step = above - (tail[above] - wanted) / (tail[above] - tail[above - 1]);
  return Math.sqrt(freedom) / Math.tan(angleAt(step));
}
