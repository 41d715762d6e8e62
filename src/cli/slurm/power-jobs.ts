import { paramsSchema } from "../../domains/power/params";
import {
  checkShardCount,
  MAX_SHARD_REPLICATES,
  modelOf,
  rhoOf,
  type Model,
} from "../../domains/power/simulation";
import { Tasks } from "../../domains/power/tasks";
import { Tracer } from "../../engine/tracer";
import { formatSeconds, plural, quote } from "../../report/format";
import { InputError } from "../../report/input-error";
import { formatSetting, parseSettings, type Settings } from "../../session/settings";
import arrayTask from "./array-task.sh?raw";
import type { Jobs } from "./folder";

/** The highest index that Slurm allows an array by default. */
const MAX_SHARDS = 1000;
const USUAL_SHARDS = 10;
const MAX_CORES = 256;
/** Beyond this, one replicate would hold up a login node for seconds. */
const MAX_RHO_TO_TRY = 1500;
const TRIAL_SECONDS = 0.2;

function wholeNumber(text: string, option: string, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new InputError(`${option} takes a whole number from 1 to ${most}, not ${quote(text)}.`);
}

/** For one null and one alternative replicate, here. */
function secondsAPair(model: Model): number {
  const tasks = new Tasks(new Tracer(0));
  tasks.useModel(model);
  let fastest = Infinity;
  for (let pair = 0, spent = 0; spent < TRIAL_SECONDS && pair < 20; pair++) {
    const start = performance.now();
    tasks.simulate(pair, pair + 1);
    const seconds = (performance.now() - start) / 1000;
    fastest = Math.min(fastest, seconds);
    spent += seconds;
  }
  return fastest;
}

export function powerJobs(settings: Settings, options: { shards?: string; cores?: string }): Jobs {
  const params = parseSettings(
    paramsSchema.omit({ shard: true, order: true, nullFiles: true }),
    settings,
  );
  const model = modelOf(params);
  const { replicates } = model;
  const cores = wholeNumber(options.cores ?? "1", "--cores", MAX_CORES);
  const shards =
    options.shards === undefined
      ? Math.max(Math.min(USUAL_SHARDS, replicates), Math.ceil(replicates / MAX_SHARD_REPLICATES))
      : wholeNumber(options.shards, "--shards", MAX_SHARDS);
  checkShardCount(shards, replicates);

  const pairs = Math.ceil(replicates / shards / Math.min(cores, params.workers ?? cores));
  const seconds = rhoOf(model) <= MAX_RHO_TO_TRY ? pairs * secondsAPair(model) : null;
  // Room for a slower node, and for the timings that the first shard takes.
  const minutes = seconds === null ? null : 10 + Math.ceil((4 * seconds) / 60);
  const time =
    seconds === null
      ? "Its replicates are too slow to try here, so give submit.sh a --time."
      : `A trial here predicts ${formatSeconds(seconds)} of simulating for each, so they ask for ${minutes} minutes.`;
  const sets = Object.entries(params).map(
    ([name, value]) => `--set=${name}=${formatSetting(value)}`,
  );
  return {
    template: arrayTask,
    variables: { work: ["run", "power", ...sets] },
    directives: { "cpus-per-task": cores, time: minutes },
    shards,
    description: `${plural(replicates, "replicate")} of each arm, in an array of ${plural(shards, "task")} with ${plural(cores, "core")} each. ${time}`,
  };
}
