import { Command } from "@commander-js/extra-typings";
import { checkRunnable } from "../../domains/process/run";
import { recordCommand } from "../../domains/python/record";
import { allottedCores } from "../cores";
import { installed } from "../installed";
import { JSON_OUTPUT, LABEL, OUT } from "../options";
import { pathsNamedBy } from "../output-files";
import { commandOf, FOR, OPEN, openLivePage, statusOf } from "../program";
import { programReport } from "../program-report";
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
  .addOption(OPEN)
  .addOption(LABEL)
  .addOption(OUT)
  .addOption(JSON_OUTPUT)
  .action(async (words, { for: seconds, open, label, out, json }) => {
    const argv = commandOf("record", words);
    checkRunnable(argv);
    const deliver = prepareOutput({ out, json }, pathsNamedBy(argv));
    const { cores } = allottedCores(true);
    const live = open && (await openLivePage({ label, cores, seconds }));
    try {
      const recording = await recordCommand(argv, {
        recorder: installed("recorder"),
        cores,
        stdio: ["inherit", json ? 2 : "inherit", "inherit"],
        seconds,
        onProgress: live?.onProgress,
      });
      const report = await programReport(recording, label);
      live?.finish(report);
      await deliver(report);
      process.exitCode = statusOf(recording.run);
    } finally {
      live?.close();
    }
  });
