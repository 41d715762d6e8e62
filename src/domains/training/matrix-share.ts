/** How much of a step goes to matrix products, from the time of each kernel that jax-js runs. */
import { numpy as np, profiler } from "@jax-js/jax";
import { median, sum } from "../../analysis/statistics";
import { floats } from "./model/model";
import { finish, upload } from "./step/device";

/** Of the work that was profiled. */
export interface MatrixShare {
  seconds: number;
  matrixSeconds: number;
  flops: number;
}

const ROUNDS = 3;

/** An operand as jax-js prints it: its shape, then its strides, the summed axis last. */
const OPERAND = /GV_\d+<float32>\{([\d,]+):([\d,-]+):/g;

/**
 * A matrix product sums a product of two arrays, each of which is read again for every row or column
 * of the other. Returns its operations, or 0 for any other kernel.
 */
function matrixFlops({ exp, size, reduction }: Record<string, string | undefined>): number {
  if (!reduction?.startsWith("Add:") || !exp?.includes("] * GV_")) return 0;
  const reused = [...exp.matchAll(OPERAND)].map(([, shape, strides]) => {
    const lengths = shape.split(",");
    return strides
      .split(",")
      .slice(0, -1)
      .some((stride, axis) => stride === "0" && lengths[axis] !== "1");
  });
  const isProduct = reused.length === 2 && reused.every(Boolean);
  return isProduct ? 2 * Number(size) * Number(reduction.slice("Add:".length)) : 0;
}

async function tracedProducts(work: () => Promise<void>): Promise<Omit<MatrixShare, "seconds">> {
  performance.clearMeasures();
  profiler.startTrace();
  await work().finally(profiler.stopTrace);
  const products = (performance.getEntriesByType("measure") as PerformanceMeasure[])
    .map(({ duration, detail }) => ({
      duration,
      flops: matrixFlops(Object.fromEntries(detail?.devtools?.properties ?? [])),
    }))
    .filter(({ flops }) => flops > 0);
  performance.clearMeasures();
  return {
    matrixSeconds: sum(products.map(({ duration }) => duration)) / 1000,
    flops: sum(products.map(({ flops }) => flops)),
  };
}

/** Tracing slows what lies between kernels, so the whole is timed in rounds without it. */
export async function measureMatrixShare(work: () => Promise<void>): Promise<MatrixShare> {
  const rounds: MatrixShare[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    const seconds = (performance.now() - start) / 1000;
    rounds.push({ seconds, ...(await tracedProducts(work)) });
  }
  const seconds = median(rounds.map((round) => round.seconds));
  const matrixSeconds = Math.min(seconds, median(rounds.map((round) => round.matrixSeconds)));
  return { seconds, matrixSeconds, flops: rounds[0].flops };
}

/** Operations a second in a large product on one core. */
export async function measureMatrixRate(): Promise<number> {
  const { square } = upload({ square: floats(384, 384) }, "wasm");
  const { flops, matrixSeconds } = await measureMatrixShare(async () => {
    const product = np.matmul(square.ref, square.ref);
    await finish([product]);
    product.dispose();
  });
  square.dispose();
  return flops / matrixSeconds;
}
