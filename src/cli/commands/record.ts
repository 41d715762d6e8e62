import { Command } from "@commander-js/extra-typings";
import { checkRunnable } from "../../domains/process/run";
import { recordCommand } from "../../domains/python/record";
import { allottedCores } from "../cores";
import { installed } from "../installed";
import { JSON_OUTPUT, LABEL, OUT } from "../options";
import { pathsNamedBy } from "../output-files";
import { commandOf, FOR, programReport, statusOf } from "../program";
import { prepareOutput } from "../report-output";

export const command = new Command("record")
  .summary("run your Python program, and name the slow line and its cause")
  .description(
    "Runs a command unchanged, and follows every Python that it starts, with its threads and workers. It exits with the program's status.",
  )
  .usage("[options] -- <command...>")
  .argument("[command...]")
  .passThroughOptions()
  .addOption(FOR)
  .addOption(LABEL)
  .addOption(OUT)
  .addOption(JSON_OUTPUT)
  .action(async (words, { for: seconds, label, out, json }) => {
    const argv = commandOf("record", words);
    checkRunnable(argv);
    const deliver = prepareOutput({ out, json }, pathsNamedBy(argv));
    const recording = await recordCommand(argv, {
      recorder: installed("recorder"),
      cores: allottedCores(true).cores,
      stdio: ["inherit", json ? 2 : "inherit", "inherit"],
      seconds,
    });
    await deliver(await programReport(recording, label));
    process.exitCode = statusOf(recording.run);
  });
