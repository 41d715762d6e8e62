import { constants } from "node:os";
import { Command } from "@commander-js/extra-typings";
import { printable } from "../../document/terminal";
import { checkRunnable } from "../../domains/process/run";
import { beforeAndAfter } from "../../domains/python/before-and-after";
import { fixProgram, type Fixed } from "../../domains/python/fix";
import { InputError } from "../../report/input-error";
import type { Report } from "../../report/schema";
import { allottedCores } from "../cores";
import { installed } from "../installed";
import { untilInterrupted } from "../interrupt";
import type { LivePage } from "../live/live-page";
import { JSON_OUTPUT, LABEL, OUT } from "../options";
import { pathsNamedBy } from "../output-files";
import { commandOf, FOR, OPEN, openLivePage, statusOf } from "../program";
import { programReport } from "../program-report";
import { clearProgress } from "../progress";
import { prepareOutput } from "../report-output";

async function reportOf(
  { recording, edited, answer, variants }: Fixed,
  label?: string,
): Promise<Report> {
  const original = await programReport(recording, label);
  const after = edited && (await programReport(edited));
  const [left] = after?.findings ?? [];
  const remaining = left && {
    rule: left.rule,
    file: left.file,
    line: left.line,
    title: left.title,
    evidence: left.evidence,
  };
  const last = answer.fixes?.findLast(({ kept }) => kept) ?? answer.fixes?.at(-1);
  const fixes = answer.fixes?.map((attempt) =>
    attempt === last ? { ...attempt, remaining } : attempt,
  );
  const report = { ...original, variants, answer: { ...original.answer, ...answer, fixes } };
  return variants.length > 0 ? beforeAndAfter(report, after) : report;
}

function tell(message: string): void {
  clearProgress();
  console.error(printable(message));
}

function runCounter(live?: LivePage): (what: string) => void {
  let runs = 0;
  return (what) => {
    const stage = `Run ${++runs}: ${what}`;
    live?.stage(stage);
    clearProgress();
    if (process.stderr.isTTY) process.stderr.write(stage);
  };
}

export const command = new Command("fix")
  .summary("record your Python program, then try fixes, check them and time them")
  .description(
    "Records a command, then runs it again with each fix in a temporary copy of this folder. It keeps those that give the same answer and are faster beyond noise, and prints them as one patch.",
  )
  .usage("[options] -- <command...>")
  .argument("[command...]")
  .passThroughOptions()
  .option(
    "--with <path>",
    "judge your own edit: a copy of the script, a folder of modules, or a diff",
  )
  .option("--write", "apply the patch to your files")
  .option("--allow-rerun", "go on even if running the program again may do harm")
  .addOption(FOR)
  .addOption(OPEN)
  .addOption(LABEL)
  .addOption(OUT)
  .addOption(JSON_OUTPUT)
  .action(async (given, { with: edit, for: seconds, open, label, out, json, ...choices }) => {
    const argv = commandOf("fix", given);
    if (process.platform === "win32")
      throw new InputError("whyslow fix needs Linux, macOS or WSL.");
    checkRunnable(argv);
    const words = pathsNamedBy(argv);
    const deliver = prepareOutput({ out, json, isWhole: true }, [
      ...words,
      ...(edit ? [edit] : []),
    ]);
    const { cores } = allottedCores(true);
    const live = open && (await openLivePage({ label, cores, seconds }));
    const recording = {
      recorder: installed("recorder"),
      cores,
      seconds,
      onProgress: live?.onProgress,
    };
    try {
      const [fixed, signal] = await untilInterrupted((interrupt) =>
        fixProgram({
          ...choices,
          argv,
          words,
          edit,
          cwd: process.cwd(),
          first: { ...recording, stdout: json ? 2 : 1 },
          interrupt,
          tell,
          onRun: runCounter(live),
        }),
      );
      const report = await reportOf(fixed, label);
      live?.finish(report);
      await deliver(report);
      if (signal) tell("Interrupted: this is what was found so far.");
      else if (fixed.stopped) throw fixed.stopped;
      process.exitCode = signal ? 128 + constants.signals[signal] : statusOf(fixed.recording.run);
    } finally {
      live?.close();
    }
  });
