import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { EXPORTS, type ExportFormat } from "../../domains/profiles/export";
import { quote } from "../../report/format";
import { fileError, InputError } from "../../report/input-error";
import type { FullTrace, Report } from "../../report/schema";
import { chooseStudy } from "../../session/choose";
import { command } from "../command";
import { inputFiles } from "../files";
import { onlyOperand, readReport } from "../read-report";
import { runInTerminal } from "../run";

const usage = "export REPORT.json|LINK|PROFILE [--format speedscope|folded]";

/** A profile is read here, since its Report may hold only a part of it. */
async function open(operand: string): Promise<{ report: Report; fullTrace?: FullTrace }> {
  const isFile = existsSync(operand) && statSync(operand).isFile();
  const files = isFile ? await inputFiles([operand], undefined, "profile") : [];
  if (!files[0]?.matches.has("profile")) return { report: await readReport(operand) };
  return runInTerminal({ ...chooseStudy(files), settings: {} });
}

export default command({
  summary: "write a Report's or a profile's stacks for another viewer",
  usage,
  about:
    "Prints speedscope JSON or folded stacks. Folded counts are microseconds, or the profile's own samples.",
  options: { format: { value: "NAME", help: "speedscope (the default) or folded" } },
  async run(operands, { format = "speedscope" }) {
    if (!Object.hasOwn(EXPORTS, format)) {
      throw new InputError(`--format must be speedscope or folded, not ${quote(format)}.`);
    }
    const operand = onlyOperand(operands, usage);
    const { report, fullTrace } = await open(operand);
    if (report.tree.frame.length === 0) {
      const cause =
        "it holds no stacks to export. A printed cProfile table has none: use the .prof file.";
      throw fileError(operand.slice(0, 200), null, cause);
    }
    for (const piece of EXPORTS[format as ExportFormat].write(report, fullTrace)) {
      if (!process.stdout.write(piece)) await once(process.stdout, "drain");
    }
  },
});
