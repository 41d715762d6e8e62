import { existsSync, statSync } from "node:fs";
import { Command, Option } from "@commander-js/extra-typings";
import { EXPORTS } from "../../domains/profiles/export";
import { fileError } from "../../report/input-error";
import type { FullTrace, Report } from "../../report/schema";
import { chooseStudy } from "../../session/choose";
import { inputFiles } from "../files";
import { printPiece } from "../print";
import { readReport } from "../read-report";
import { runInTerminal } from "../run";

/** A profile is read here, since its Report may hold only a part of it. */
async function open(operand: string): Promise<{ report: Report; fullTrace?: FullTrace }> {
  const isFile = existsSync(operand) && statSync(operand).isFile();
  const files = isFile ? await inputFiles([operand], undefined, "profile") : [];
  if (!files[0]?.matches.has("profile")) return { report: await readReport(operand) };
  return runInTerminal({ ...chooseStudy(files), settings: {} });
}

export const command = new Command("export")
  .summary("write a Report's or a profile's stacks for another viewer")
  .description(
    "Prints speedscope JSON or folded stacks. Folded counts are microseconds, or the profile's own samples.",
  )
  .argument("<report|link|profile>")
  .addOption(
    new Option("--format <name>")
      .choices(["speedscope", "folded"] as const)
      .default("speedscope" as const),
  )
  .action(async (source, { format }) => {
    const { report, fullTrace } = await open(source);
    if (report.tree.frame.length === 0) {
      const cause =
        "it holds no stacks to export. A printed cProfile table has none: use the .prof file.";
      throw fileError(source.slice(0, 200), null, cause);
    }
    for (const piece of EXPORTS[format].write(report, fullTrace)) await printPiece(piece);
  });
