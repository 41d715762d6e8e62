import { existsSync, statSync } from "node:fs";
import { InputError } from "../../report/input-error";
import { chooseStudy, type Choice } from "../../studies/choose";
import { execute } from "../../studies/execute";
import { fieldsOf } from "../../studies/params";
import { isStudy, loadStudy, STUDIES } from "../../studies/registry";
import { command, JSON_OPTION } from "../command";
import { checkWritable, inputFiles, writeAtomically } from "../files";
import { installed } from "../installed";
import { nodePlatform } from "../platform";
import { printReport } from "../print-report";
import { clearProgress, progressOnStderr } from "../progress";
import { SET_OPTION, settingsOf } from "../settings";
import { blocks, table } from "../terminal";

function choose([first, ...rest]: string[], populations?: string): Choice {
  if (first === undefined) {
    throw new InputError(
      `Name a file, or a study to run on its sample: ${Object.keys(STUDIES).join(", ")}.`,
    );
  }
  if (!isStudy(first) || (existsSync(first) && statSync(first).isFile())) {
    return chooseStudy(inputFiles([first, ...rest], populations));
  }
  if (rest.length > 0) return chooseStudy(inputFiles(rest, populations), { named: first });
  const sample = inputFiles(
    STUDIES[first].sample.files.map((name) => installed(`web/samples/${name}`)),
  );
  for (const [index, { ref }] of sample.entries()) ref.name = STUDIES[first].sample.files[index];
  return chooseStudy(populations ? inputFiles([], populations) : sample, {
    named: first,
    earlier: sample,
  });
}

async function describeParameters(id: string): Promise<string> {
  const fields = fieldsOf((await loadStudy(id)).params);
  return table({
    caption: `Parameters of ${id}`,
    columns: [{ label: "Name" }, { label: "Default" }, { label: "Meaning" }],
    rows: fields.map(({ name, preset, title, description, choices }) => [
      name,
      preset,
      `${title}: ${description}${choices ? ` (${choices.join(", ")})` : ""}`,
    ]),
  });
}

export default command({
  usage: "run FILE…|STUDY [options]",
  about:
    "Runs a study and says why the work is slow. A file chooses its own study; a study alone runs its sample.",
  options: {
    populations: {
      value: "FILE",
      help: "a population map: a sample and its population on each line",
    },
    set: SET_OPTION,
    workers: { value: "N", help: "short for --set workers=N" },
    label: { value: "TEXT", help: "a name for this run, which links show too" },
    out: { value: "FILE", help: "also save the Report as JSON" },
    json: JSON_OPTION,
  },
  details: async () => blocks(await Promise.all(Object.keys(STUDIES).map(describeParameters))),
  async run(operands, { populations, set, workers, label, out, json }) {
    const settings = { ...settingsOf(set), ...(workers !== undefined && { workers }) };
    const choice = choose(operands, populations);
    if (out !== undefined) checkWritable(out, choice.files);
    const platform = nodePlatform("workers" in settings);
    const report = await execute({ ...choice, settings, label }, platform, progressOnStderr());
    clearProgress();
    await printReport(report, json);
    if (out !== undefined) writeAtomically(out, `${JSON.stringify(report)}\n`);
  },
});
