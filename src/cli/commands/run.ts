import { Command } from "@commander-js/extra-typings";
import { table, type Block } from "../../document/blocks";
import { tableOf, text } from "../../document/table";
import { fieldsOf } from "../../session/settings";
import { loadStudy, STUDY_IDS, type StudyId } from "../../studies/table";
import { JSON_OUTPUT, LABEL, OUT, POPULATIONS, SET, WORKERS } from "../options";
import { print } from "../print";
import { prepareOutput } from "../report-output";
import { requestFor } from "../request";
import { runInTerminal } from "../run";

async function parametersOf(id: StudyId): Promise<Block> {
  const fields = fieldsOf((await loadStudy(id)).params);
  const parameters = tableOf(`Parameters of ${id}`, fields, [
    text("Name", ({ name }) => name),
    text("Default", ({ preset }) => preset),
    text(
      "Meaning",
      ({ title, description, choices }) =>
        `${title}: ${description}${choices ? ` (${choices.join(", ")})` : ""}`,
    ),
  ]);
  return table(parameters);
}

export const command = new Command("run")
  .summary("run a study on your files, or on its sample")
  .description(
    "Runs a study and says why the work is slow. A file chooses its own study; a study alone runs its sample.",
  )
  .argument("[study|file...]", `the studies are ${STUDY_IDS.join(", ")}`)
  .addOption(POPULATIONS)
  .addOption(SET)
  .addOption(WORKERS)
  .addOption(LABEL)
  .addOption(OUT)
  .addOption(JSON_OUTPUT)
  // The parameters follow once the studies have loaded, which only the help needs.
  .addHelpText("after", () => {
    void Promise.all(STUDY_IDS.map(parametersOf)).then(print);
    return " ";
  })
  .action(async (operands, { populations, set, workers, label, ...output }) => {
    const settings = { ...set, ...(workers !== undefined && { workers }) };
    const request = await requestFor(operands, settings, populations);
    const refs = request.files.map(({ ref }) => ref);
    const deliver = prepareOutput(output, refs);
    const { report } = await runInTerminal({ ...request, label });
    await deliver(report);
  });
