import { planOf } from "../../domains/process/plan";
import { InputError } from "../../report/input-error";
import { pathsNamedBy } from "../output-files";
import type { Jobs } from "./folder";
import sweepJob from "./sweep-job.sh?raw";

/** The program is not looked for here, since it may exist only on the compute nodes. */
export function sweepJobs(words: string[], options: { cores?: string; samples?: string }): Jobs {
  if (options.cores === undefined) {
    throw new InputError("A sweep needs --cores, as in 1,2,4,8: a node's size is not known here.");
  }
  const { commands, counts, samples } = planOf(words, options, 1);
  return {
    template: sweepJob,
    variables: {
      work: [`--samples=${samples}`, "--", ...words],
      cores: counts,
      directory: process.cwd(),
    },
    shards: counts.length,
    inputs: commands.flatMap(({ argv }) => pathsNamedBy(argv)),
    description: `a job for each core count (${counts.join(", ")}). They may run at the same time; give submit.sh a --time that covers ${samples === 1 ? "one run" : `${samples} runs and a warm-up`}.`,
  };
}
