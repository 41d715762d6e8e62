import { Command } from "@commander-js/extra-typings";
import { JSON_OUTPUT, OUT } from "../options";
import { readReport } from "../read-report";
import { prepareOutput } from "../report-output";

export const command = new Command("show")
  .summary("print the Report in a permalink or a file")
  .argument(
    "<link|file>",
    "a permalink, a file that holds one, a saved Report, or - for standard input",
  )
  .addOption(OUT)
  .addOption(JSON_OUTPUT)
  .action(async (source, output) => prepareOutput(output, [source])(await readReport(source)));
