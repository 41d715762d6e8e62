import { mergeTraces } from "../../analysis/merge-traces";
import { modelSchema, parameter } from "../../domains/power/params";
import { ARMS, QUANTITIES, recordOf, type Values } from "../../domains/power/quantities";
import { shardOf, type Shard } from "../../domains/power/simulation";
import { summarise } from "../../domains/power/summarise";
import { plural } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Report } from "../../report/schema";
import { checkAlike, checkComplete, checkDistinct, type ShardFile } from "../shards";
import type { Parts } from "./study";

const SHARED_PARAMS = [...modelSchema.keyof().options, "falsePositiveRate"] as const;

function factsOf({ input, params }: Report<Parts>): Record<string, unknown> {
  const used = { ...params, haplotypes: input.haplotypes };
  return {
    "simulator's version": input.simulated?.version,
    ...Object.fromEntries(SHARED_PARAMS.map((name) => [parameter(name), used[name]])),
    "number of shards": input.shards,
  };
}

function contentsOf({
  name,
  report,
}: ShardFile<Parts>): Shard & { values: Values; report: Report<Parts> } {
  const { shard: setting, replicates } = report.params;
  const { values } = report.answer;
  if (setting === undefined || !values) {
    throw fileError(name, null, "this is not a shard: it does not hold each replicate's values.");
  }
  try {
    const shard = shardOf(setting, replicates);
    const lengths = ARMS.flatMap((arm) => QUANTITIES.map((each) => values[arm][each].length));
    const isWhole = lengths.every((length) => length === shard.to - shard.from);
    if (isWhole && shard.of === report.input.shards) return { ...shard, values, report };
  } catch {
    // A setting that no run accepts is damage too.
  }
  const cause = `this shard is damaged: it does not hold the replicates of ${setting}.`;
  throw fileError(name, null, cause);
}

/** The answer is the one that a single run would have given. Timings are the first shard's. */
export function merge(files: readonly ShardFile<Parts>[]): Report<Parts> {
  const shards = files.map(contentsOf).toSorted((a, b) => a.part - b.part);
  checkAlike(files, factsOf);
  const [{ of, report: first }] = shards;
  checkDistinct(files, ({ params }) => [`shard ${parseInt(params.shard ?? "")} of ${of}`]);
  checkComplete(
    files,
    shards.map(({ part }) => part),
    of,
  );

  const values = recordOf(ARMS, (arm) =>
    recordOf(QUANTITIES, (name) => shards.flatMap((shard) => shard.values[arm][name])),
  );
  const { shard: _, ...params } = first.params;
  const { trace, shown } = mergeTraces(shards.map(({ report }) => report));
  const lanes = shown < of ? `the first ${plural(shown, "shard")}, each` : "each shard";
  return {
    ...first,
    ...trace,
    params,
    // On the joint timeline, those stretches hold the work of other shards too.
    scaling: first.scaling.map(({ during: _during, ...point }) => point),
    input: { ...first.input, shard: undefined },
    answer: summarise(values, params.falsePositiveRate),
    caveats: [
      ...first.caveats,
      `The machine, variants and scaling are the first shard's. The timeline shows ${lanes} from its own start.`,
    ],
  };
}
