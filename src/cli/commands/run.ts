import { blocks, table } from "../../document/terminal";
import { fieldsOf } from "../../session/settings";
import { loadStudy, STUDY_IDS } from "../../studies/table";
import { command } from "../command";
import { prepareOutput, REPORT_OPTIONS } from "../report-output";
import { requestFor } from "../request";
import { runInTerminal } from "../run";
import { SET_OPTION, settingsOf } from "../settings";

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
  summary: "run a study on your files, or on its sample",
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
    ...REPORT_OPTIONS,
  },
  details: async () => blocks(await Promise.all(STUDY_IDS.map(describeParameters))),
  async run(operands, { populations, set, workers, label, ...output }) {
    const settings = { ...settingsOf(set), ...(workers !== undefined && { workers }) };
    const request = await requestFor(operands, settings, populations);
    const deliver = prepareOutput(output, request.files);
    await deliver((await runInTerminal({ ...request, label })).report);
  },
});
