import { Command } from "@commander-js/extra-typings";
import { blocksOf, table } from "../../document/blocks";
import { computeStats } from "../../domains/genetics/analyse";
import { answerSection, dsuiteTsv, windowsCsv, windowTables } from "../../domains/genetics/present";
import { InputError } from "../../report/input-error";
import { chooseStudy } from "../../session/choose";
import { withRun } from "../../session/run-study";
import { parseSettings } from "../../session/settings";
import { STUDIES } from "../../studies/table";
import { fileAt, inputFiles } from "../files";
import { JSON_OUTPUT, POPULATIONS, SET, WORKERS } from "../options";
import { checkOutputs, writeOutput } from "../output-files";
import { nodePlatform } from "../platform";
import { print, printLongJson } from "../print";
import { clearProgress, followInTerminal } from "../progress";

export const command = new Command("stats")
  .summary("introgression statistics alone, at full speed")
  .description(
    "Computes D, fd, df, D3, D+, dXY, RNDmin and the jackknife for one trio or for all. Without populations, it counts the records.",
  )
  .argument(
    "<file...>",
    "VCF, BCF, PLINK, EIGENSTRAT, ms output, .geno, HDF5 or a 0/1 matrix; several count as one; - reads a pipe",
  )
  .addOption(POPULATIONS)
  .option("--trio <P1,P2,P3>", "by default every trio, each in Dsuite's order")
  .option("--tree <file>", "a Newick tree of the populations, which says who the sisters are")
  .option("--outgroup <name>", "by default the population named Outgroup")
  .option(
    "--length <bases>",
    "the sequence length for dXY; by default that of the contigs with records",
  )
  .option(
    "--derived <outgroup|as-given>",
    "which allele is derived; as-given is for simulated data",
  )
  .option("--window <width>", "also give the statistics in windows, by default of bases")
  .option("--step <width>", "from one window to the next; by default its width")
  .option("--trios-out <file>", "write the trios as TSV, with Dsuite's columns")
  .option("--windows-out <file>", "write the windows as CSV, with genomics_general's columns")
  .addOption(WORKERS)
  .addOption(SET)
  .addOption(JSON_OUTPUT)
  .action(async (operands, { populations, tree, set, json, triosOut, windowsOut, ...flags }) => {
    const { study } = await STUDIES.introgression.load();
    const params = parseSettings(study.params, { ...set, ...flags });
    if (windowsOut && !params.window) throw new InputError("--windows-out needs --window.");
    const platform = nodePlatform(params.workers !== undefined);
    const answer = await withRun(
      study,
      { params, platform, listener: followInTerminal() },
      async (run) => {
        run.pool.start(operands.includes("-") ? 1 : 2);
        const named = "introgression";
        const chosen = chooseStudy(await inputFiles(operands, populations, named), { named });
        const files = [...(tree ? [{ ref: fileAt(tree), role: "tree" }] : []), ...chosen.files];
        const refs = files.map(({ ref }) => ref);
        checkOutputs([triosOut, windowsOut], refs);
        return computeStats(run, files, params);
      },
    );
    clearProgress();
    if (triosOut) writeOutput(triosOut, dsuiteTsv(answer.trios));
    if (windowsOut) writeOutput(windowsOut, windowsCsv(answer.trios));
    if (json) return printLongJson(answer, "trios");
    const windows = windowsOut ? [] : windowTables(answer);
    print([...blocksOf(answerSection(answer)), ...windows.map(table)]);
  });
