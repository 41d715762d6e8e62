import { command } from "../command";
import { onlyOperand, readReport } from "../read-report";
import { prepareOutput, REPORT_OPTIONS } from "../report-output";

const usage = "show LINK|FILE [--out FILE] [--json]";

export default command({
  summary: "print the Report in a permalink or a file",
  usage,
  about:
    "Prints the Report in a permalink, in a file that holds one, or in a saved Report. - reads standard input.",
  options: { out: REPORT_OPTIONS.out, json: REPORT_OPTIONS.json },
  async run(operands, output) {
    await prepareOutput(output)(await readReport(onlyOperand(operands, usage)));
  },
});
