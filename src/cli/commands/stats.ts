import { Pool } from "../../engine/pool";
import { Run } from "../../engine/run";
import { InputError } from "../../report/input-error";
import { z } from "../../report/zod";
import { chooseStudy } from "../../studies/choose";
import { paramsSchema } from "../../studies/introgression/params";
import { computeStats } from "../../studies/introgression/stats";
import { answerSection } from "../../studies/introgression/tables";
import type { Tasks } from "../../studies/introgression/tasks";
import { parseSettings } from "../../studies/params";
import { command, JSON_OPTION } from "../command";
import { inputFiles } from "../files";
import { nodePlatform } from "../platform";
import { clearProgress, progressOnStderr } from "../progress";
import { SET_OPTION, settingsOf } from "../settings";
import { json, section } from "../terminal";

const schema = paramsSchema.extend({ window: z.int().positive().optional() });

export default command({
  summary: "introgression statistics alone, at full speed",
  usage: "stats FILE --populations FILE [options]",
  about:
    "Computes D, fd, df, D3, D+, dXY, RNDmin and the jackknife from a VCF or scikit-allel HDF5 file.\nWithout populations, it counts the records.",
  options: {
    populations: {
      value: "FILE",
      help: "a population map: a sample and its population on each line",
    },
    trio: { value: "P1,P2,P3", help: "by default the populations named P1, P2 and P3" },
    outgroup: { value: "NAME", help: "by default the population named Outgroup" },
    length: {
      value: "BASES",
      help: "the sequence length for dXY; by default from the ##contig lines",
    },
    derived: {
      value: "outgroup|as-given",
      help: "which allele is derived; as-given is for simulated data",
    },
    window: { value: "BASES", help: "also give the statistics in windows of this width" },
    workers: { value: "N", help: "by default one for each allotted core" },
    set: {
      ...SET_OPTION,
      help: "filter=ignore, phased=false or maxPairs=N; see whyslow run --help",
    },
    json: JSON_OPTION,
  },
  async run(operands, { populations, set, json: asJson, ...flags }) {
    if (operands.length === 0)
      throw new InputError("Name a genotype file: whyslow stats FILE --populations FILE");
    const { window, ...params } = parseSettings(schema, { ...settingsOf(set), ...flags });
    const { machine, spawn } = nodePlatform(params.workers !== undefined);
    const pool = new Pool<Tasks>(params.workers ?? machine.cores, "introgression", spawn);
    try {
      pool.start(2);
      const named = "introgression";
      const { files } = chooseStudy(await inputFiles(operands, populations, named), { named });
      const answer = await computeStats(
        new Run(pool, machine, progressOnStderr()),
        files,
        params,
        window,
      );
      clearProgress();
      console.log(asJson ? json(answer, 2) : section(answerSection(answer)));
    } finally {
      pool.close();
    }
  },
});
