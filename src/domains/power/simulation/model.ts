import { formatCount } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import type { Input } from "../answer";
import { modelSchema, parameter, type Params } from "../params";

/** Raise it whenever a seed comes to give other replicates, so that old shards are refused. */
const SIMULATOR_VERSION = 1;

const MAX_HAPLOTYPES = 1000;
const MAX_RHO = 10_000;
const MAX_CROSSOVERS = 1e6;
const MAX_SITES = 2e7;
const EVENTS = ["pulseTime", "sisterSplit", "donorSplit", "outgroupSplit"] as const;

export type Model = Pick<Params, Exclude<keyof typeof modelSchema.shape, "haplotypes">> & {
  /** In P1, P2, P3 and the outgroup. */
  haplotypes: number[];
};

/** The scaled recombination rate. The time of a replicate grows with about its square. */
export function rhoOf({ populationSize, recombinationRate, length }: Model): number {
  return 4 * populationSize * recombinationRate * length;
}

function checkOrder(model: Model): void {
  for (const [index, later] of EVENTS.slice(1).entries()) {
    const name = EVENTS[index];
    if (model[name] <= model[later]) continue;
    throw new InputError(
      `${parameter(name)} cannot be further back than ${parameter(later)}: ${model[name]} is above ${model[later]}.`,
    );
  }
}

/** Past these, one replicate would take many minutes. */
function checkSize(model: Model): void {
  const { populationSize, length, recombinationRate, mutationRate } = model;
  const depth = model.timeUnit * model.outgroupSplit;
  const limits: [what: string, value: number, most: number][] = [
    ["haplotypes in a population", Math.max(...model.haplotypes), MAX_HAPLOTYPES],
    ["4 × Population size × Recombination rate × Sequence length", rhoOf(model), MAX_RHO],
    [
      "Time unit × Split of the outgroup × Recombination rate × Sequence length",
      depth * recombinationRate * length,
      MAX_CROSSOVERS,
    ],
    [
      "a rough count of variable sites",
      4 * (depth + 20 * populationSize) * mutationRate * length,
      MAX_SITES,
    ],
  ];
  for (const [what, value, most] of limits) {
    if (value <= most) continue;
    throw new InputError(
      `This model is too large to simulate: ${what} comes to ${value < 1e15 ? formatCount(value) : value}, and the limit is ${formatCount(most)}.`,
    );
  }
}

export function modelOf(params: Params): Model {
  const { haplotypes: counts = [100], ...rest } = modelSchema.parse(params);
  if (counts.length !== 1 && counts.length !== 4) {
    throw new InputError(
      `${parameter("haplotypes")} needs one count, or four: for P1, P2, P3 and the outgroup.`,
    );
  }
  const model = { ...rest, haplotypes: [0, 1, 2, 3].map((index) => counts[index] ?? counts[0]) };
  checkOrder(model);
  checkSize(model);
  return model;
}

export function inputOfModel({ haplotypes, length, seed, gamma, timeUnit }: Model): Input {
  return { haplotypes, length, simulated: { version: SIMULATOR_VERSION, seed, gamma, timeUnit } };
}
