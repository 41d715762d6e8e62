import { EPSILON, toleranceAfter } from "../../analysis/rounding";
import {
  smallerSizes,
  verdictOnError,
  type Compared,
  type Plan,
} from "../../engine/benchmark/plan";
import { formatCount, formatParameter, plural, quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Outline, Script } from "./module";
import { differenceOf, precisionOf, type Returned } from "./results";

export interface Spec {
  script: Script;
  id: string;
  size?: number;
  /** The worker does only its part of a batch of `runs` runs. */
  share?: { worker: number; workers: number; runs: number };
}

export interface Outcome extends Returned {
  /** How many numbers its input holds. */
  inputNumbers: number;
}

type ModulePlan = Plan<string, Spec, Outcome, Compared & { values: number; caveats: string[] }>;

/** Roundings that fall either way add up as the root of their number. This leaves room to spare. */
const ROUNDING_MARGIN = 4;
/** An answer that is further off is wrong, whatever the cause. */
const MOST_DOUBT = 0.1;

/** Two broken variants would match in their NaNs. */
function caveatsOnReference({ name }: Script, id: string, { values }: Returned): string[] {
  const finite = values.reduce((count, value) => count + Number(Number.isFinite(value)), 0);
  if (finite === 0) {
    const cause = `the first variant, ${quote(id)}, returns only NaN or infinity, so no answer can be checked against it. Reading past the end of an array gives NaN.`;
    throw fileError(name, null, cause);
  }
  if (finite === values.length) return [];
  return [
    `Of the ${plural(values.length, "value")} that “${id}” returns, only ${formatCount(finite)} can show agreement: the rest are NaN or infinite.`,
  ];
}

/** The benchmark of a module's variants. The first is the reference, so its `agrees` is null. */
export function modulePlan(
  script: Script,
  { size: whole, variants }: Outline,
  tolerance?: number,
): ModulePlan {
  let reference: Returned | undefined;
  return {
    variants: Object.fromEntries(
      variants.map(({ id, backend }) => [id, { label: id, description: "", backend }]),
    ),
    job: () => "The module's variants",
    sizes: whole === undefined ? [] : smallerSizes(whole, 16),

    workload: (id, { size = whole }) => ({
      specs: [{ script, id, size }],
      ...(size && whole && { slice: { unit: "items", size, of: whole } }),
    }),

    async check(variant, trials) {
      const [{ result, counts }] = trials;
      reference ??= result;
      const caveats = result === reference ? caveatsOnReference(script, variant.id, result) : [];
      const precision = counts ? "float32" : precisionOf(result, reference);
      const terms = Math.max(whole ?? 1, result.inputNumbers, result.values.length);
      const compare = (found: Returned, against: Returned): Compared =>
        verdictOnError(variant, trials, {
          precision,
          error: differenceOf(found.values, against.values),
          tolerance: tolerance ?? toleranceAfter(ROUNDING_MARGIN * Math.sqrt(terms), precision),
        });
      const [again] = await variant.trial();
      if (!compare(again.result, result).agrees) {
        const cause = `the variant ${quote(variant.id)} gives another answer when it is run again. It must not keep state between runs, or use unseeded random numbers.`;
        throw fileError(script.name, null, cause);
      }
      const { agrees, check } = compare(result, reference);
      // In a long sum of like terms, the roundings can all fall one way.
      const worst = Math.min(MOST_DOUBT, (terms / result.values.length) * (EPSILON[precision] / 2));
      const isInDoubt = !agrees && tolerance === undefined && check.error <= worst;
      if (isInDoubt) {
        caveats.push(
          `“${variant.id}” differs from the first variant by ${check.error.toExponential(1)}. Rounding in a ${precision} sum of this length can do that, and so can a bug. To tell, try a smaller size; to accept it, set ${formatParameter("Tolerance", "tolerance")}.`,
        );
      }
      const isJudged = result !== reference && !isInDoubt;
      return { agrees: isJudged ? agrees : null, check, values: result.values.length, caveats };
    },
  };
}

/** For scaling. A module's variant cannot be split, so the workers share out `runs` whole runs. */
export function inBatches(plan: ModulePlan, runs: number): ModulePlan {
  return {
    ...plan,
    workload(id, conditions) {
      const { workers } = conditions;
      const [spec] = plan.workload(id, conditions).specs;
      const shares = Array.from({ length: workers }, (_, worker) => ({ worker, workers, runs }));
      return { specs: shares.map((share) => ({ ...spec, share })) };
    },
  };
}
