import { sum } from "../../../analysis/statistics";
import type { Plan, Verdict } from "../../../engine/benchmark/plan";
import { formatBytes, roundToDigits } from "../../../report/format";
import { normOf, type Floats } from "../matrix";
import { allowedError, errorOf, worstRounding } from "./check";
import { gpuSlice } from "./gpu-limits";
import { bytesMoved, dtypeOf, multiplications, partOf, shares, shrunk, sizesOf } from "./product";
import type { Product, Sizes } from "./product";
import { VARIANTS, type VariantId } from "./variants";

export interface ProductSpec {
  id: VariantId;
  product: Product;
}

interface Summary {
  norm: number;
  /** The first rows and columns. */
  corner: number[][];
}

interface Found extends Verdict {
  check: { variant: string; label: string; error: number; allowed: number };
  /** Of the whole product. Only the tuned kernel's check gives one. */
  summary?: Summary;
}

/** Multiplications in one run of the loops: about a tenth of a second. */
const LOOPS_BUDGET = 3e7;
/** Workers share no memory, so each holds a whole copy of one operand. */
const MAX_BYTES_ON_WORKERS = 3e9;
const CORNER = 5;

function summarise(c: Floats, { m, n }: Sizes): Summary {
  const corner = Array.from({ length: Math.min(m, CORNER) }, (_, row) => [
    ...c.subarray(row * n, row * n + Math.min(n, CORNER)),
  ]);
  return { norm: normOf(c), corner };
}

/** The benchmark of one matrix product. */
export function productPlan(product: Product): Plan<VariantId, ProductSpec, Floats, Found> {
  const [sizes, dtype] = [sizesOf(product), dtypeOf(product)];
  const of = multiplications(sizes);
  return {
    variants: VARIANTS,
    job: () => "A × B",

    obstacleTo(workers) {
      const parts = shares(sizes, workers);
      if (parts.length < workers) return "the matrices are too small to share out";
      const bytes = sum(
        parts.map(({ m, k, n }) => bytesMoved({ m: m.count, k: k.count, n: n.count }, dtype)),
      );
      return bytes > MAX_BYTES_ON_WORKERS
        ? `${workers} workers would hold ${formatBytes(bytes)}, so ask for fewer`
        : null;
    },

    workload(id, { workers, software }) {
      const isLoops = id === "as-written" || id === "compiled";
      const onCpu = isLoops ? shrunk(sizes, LOOPS_BUDGET, 1) : sizes;
      const slice = id === "gpu" ? gpuSlice(sizes, software) : onCpu;
      return {
        specs: shares(slice, workers).map((part) => ({ id, product: partOf(product, part) })),
        slice: { unit: "multiplications", size: multiplications(slice), of },
      };
    },

    check({ id, label, specs }, trials) {
      const size = sum(specs.map((spec) => multiplications(sizesOf(spec.product))));
      const errors = specs.map((spec, worker) => errorOf(spec.product, trials[worker].result));
      const error = Math.max(...errors);
      const summed = specs.length > 1 ? sizes : sizesOf(specs[0].product);
      const allowed = allowedError(summed, dtype);
      const mayBeRounding = error < Math.min(1, worstRounding(summed, dtype));
      return {
        agrees: error <= allowed || (mayBeRounding ? null : false),
        counters: {
          flops: 2 * size,
          // A slice stands for the whole, so it is given the whole's operations a byte.
          bytes: Math.ceil((bytesMoved(sizes, dtype) * size) / of),
          ...(dtype === "float32" && { float32: 1 }),
        },
        check: {
          variant: id,
          label,
          error: roundToDigits(error, 2),
          allowed: roundToDigits(allowed, 2),
        },
        ...(id === "tuned" && { summary: summarise(trials[0].result, sizes) }),
      };
    },
  };
}
