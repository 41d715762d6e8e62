import { command, JSON_OPTION } from "../command";
import { printReport } from "../print-report";
import { onlyOperand, readReport } from "../read-report";

const usage = "show LINK|FILE [--json]";

export default command({
  summary: "print the Report in a permalink or a file",
  usage,
  about:
    "Prints the Report in a permalink, in a file that holds one, or in a saved Report. - reads standard input.",
  options: { json: JSON_OPTION },
  async run(operands, { json }) {
    await printReport(await readReport(onlyOperand(operands, usage)), json);
  },
});
