import { passes } from "../../analysis/placement";
import {
  smallerSizes,
  verdictOnError,
  type Compared,
  type Plan,
} from "../../engine/benchmark/plan";
import { quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import { caveatsOnReference, compare, mayBeRounding, settle, type Outcome } from "./agreement";
import type { Outline, Script } from "./module";

export interface Spec {
  script: Script;
  id: string;
  size?: number;
  /** The worker does only its part of a batch of `runs` runs. */
  share?: { worker: number; workers: number; runs: number };
}

type ModulePlan = Plan<string, Spec, Outcome, Compared & { values: number; caveats: string[] }>;

/** The benchmark of a module's variants. The first is the reference, so its `agrees` is null. */
export function modulePlan(
  script: Script,
  { size: whole, variants }: Outline,
  tolerance?: number,
): ModulePlan {
  let reference: Outcome | undefined;
  const sizes = whole === undefined ? [] : smallerSizes(whole, 16);
  return {
    variants: Object.fromEntries(
      variants.map(({ id, backend }) => [id, { label: id, description: "", backend }]),
    ),
    job: () => "The module's variants",
    sizes,

    workload: (id, { size = whole }) => ({
      specs: [{ script, id, size }],
      ...(size && whole && { slice: { unit: "items", size, of: whole } }),
    }),

    async check(variant, trials, trialAt) {
      const [{ result }] = trials;
      reference ??= result;
      const caveats = result === reference ? caveatsOnReference(script, variant.id, result) : [];
      const difference = compare(result, reference, tolerance);
      const [again] = await variant.trial();
      if (!passes({ ...difference, error: compare(again.result, result).error })) {
        const cause = `the variant ${quote(variant.id)} gives another answer when it is run again. It must not keep state between runs, or use unseeded random numbers.`;
        throw fileError(script.name, null, cause);
      }
      const verdict = {
        ...verdictOnError(variant, trials, difference),
        values: result.values.length,
        caveats,
      };
      if (result === reference) return { ...verdict, agrees: null };
      if (verdict.agrees || tolerance !== undefined || !mayBeRounding(result, difference))
        return verdict;
      if (sizes.length === 0) return { ...verdict, ...settle(verdict.check) };
      const [[found], [expected]] = [
        await trialAt(variant.id, sizes[0]),
        await trialAt(variants[0].id, sizes[0]),
      ];
      return { ...verdict, ...settle(verdict.check, [found.result, expected.result]) };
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
