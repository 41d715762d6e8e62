import { blocks, json, section, table } from "../../document/terminal";
import { dsuiteTsv, windowsCsv } from "../../domains/genetics/exports";
import { computeStats } from "../../domains/genetics/stats";
import { answerSection, windowTables } from "../../domains/genetics/tables";
import { InputError } from "../../report/input-error";
import { chooseStudy } from "../../session/choose";
import { withRun } from "../../session/run-study";
import { parseSettings } from "../../session/settings";
import { STUDIES } from "../../studies/table";
import { command, JSON_OPTION } from "../command";
import { checkWritable, inputFiles, writeAtomically } from "../files";
import { nodePlatform } from "../platform";
import { clearProgress, followInTerminal } from "../progress";
import { SET_OPTION, settingsOf } from "../settings";

export default command({
  summary: "introgression statistics alone, at full speed",
  usage: "stats FILE… [--populations FILE] [options]",
  about:
    "Computes D, fd, df, D3, D+, dXY, RNDmin and the jackknife for one trio or for all.\nIt reads VCF, BCF, PLINK 1, EIGENSTRAT, ms output, .geno, HDF5 and 0/1 matrices; several files\ncount as one. Without populations, it counts the records.",
  options: {
    populations: {
      value: "FILE",
      help: "a population map: a sample and its population on each line",
    },
    trio: { value: "P1,P2,P3", help: "by default every trio, each in Dsuite's order" },
    outgroup: { value: "NAME", help: "by default the population named Outgroup" },
    length: {
      value: "BASES",
      help: "the sequence length for dXY; by default from the ##contig lines",
    },
    derived: {
      value: "outgroup|as-given",
      help: "which allele is derived; as-given is for simulated data",
    },
    window: { value: "WIDTH", help: "also give the statistics in windows, by default of bases" },
    step: { value: "WIDTH", help: "from one window to the next; by default its width" },
    "trios-out": { value: "FILE", help: "write the trios as TSV, with Dsuite's columns" },
    "windows-out": {
      value: "FILE",
      help: "write the windows as CSV, with genomics_general's columns",
    },
    workers: { value: "N", help: "by default one for each allotted core" },
    set: {
      ...SET_OPTION,
      help: "windowUnit=sites, filter=ignore and more; see whyslow run --help",
    },
    json: JSON_OPTION,
  },
  async run(operands, values) {
    const {
      populations,
      set,
      json: asJson,
      "trios-out": triosOut,
      "windows-out": windowsOut,
      ...flags
    } = values;
    if (operands.length === 0)
      throw new InputError("Name a genotype file: whyslow stats FILE --populations FILE");
    const { study } = await STUDIES.introgression.load();
    const params = parseSettings(study.params, { ...settingsOf(set), ...flags });
    if (windowsOut && !params.window) throw new InputError("--windows-out needs --window.");
    const platform = nodePlatform(params.workers !== undefined);
    const answer = await withRun(
      study,
      { params, platform, listener: followInTerminal() },
      async (run) => {
        run.pool.start(2);
        const named = "introgression";
        const { files } = chooseStudy(await inputFiles(operands, populations, named), { named });
        for (const path of [triosOut, windowsOut]) if (path) checkWritable(path, files);
        return computeStats(run, files, params);
      },
    );
    clearProgress();
    if (triosOut) writeAtomically(triosOut, dsuiteTsv(answer.trios));
    if (windowsOut) writeAtomically(windowsOut, windowsCsv(answer.trios));
    const windows = asJson || windowsOut ? [] : windowTables(answer).map(table);
    console.log(asJson ? json(answer, 2) : blocks([section(answerSection(answer)), ...windows]));
  },
});
