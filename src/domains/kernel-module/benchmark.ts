import {
  smallerSizes,
  verdictOnError,
  type Compared,
  type Plan,
} from "../../engine/benchmark/plan";
import { quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Outline, Script } from "./module";
import { differenceOf, type Returned } from "./results";

export interface Spec {
  script: Script;
  id: string;
  size?: number;
  /** The worker does only its part of a batch of `runs` runs. */
  share?: { worker: number; workers: number; runs: number };
}

type ModulePlan = Plan<string, Spec, Returned, Compared & { values: number }>;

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
      const isSingle = counts || [result, reference].some((each) => each.precision === "float32");
      const compare = (found: Returned, against: Returned): Compared =>
        verdictOnError(variant, trials, {
          precision: isSingle ? "float32" : "float64",
          error: differenceOf(found.values, against.values),
          ...(tolerance !== undefined && { tolerance }),
        });
      const [again] = await variant.trial();
      if (!compare(again.result, result).agrees) {
        const cause = `the variant ${quote(variant.id)} gives another answer when it is run again. It must not change its input, or use unseeded random numbers.`;
        throw fileError(script.name, null, cause);
      }
      const { agrees, check } = compare(result, reference);
      return { agrees: result === reference ? null : agrees, check, values: result.values.length };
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
