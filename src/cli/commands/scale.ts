import { constants } from "node:os";
import { Command } from "@commander-js/extra-typings";
import { nameOfProgram } from "../../analysis/scaling";
import { emptyTrace } from "../../analysis/timeline";
import { printable } from "../../document/terminal";
import { checkAnswers, toConfirm } from "../../domains/process/agreement";
import { planOf } from "../../domains/process/plan";
import { isUndecided, resultsOfSweep } from "../../domains/process/results";
import {
  checkRunnable,
  cpusToPin,
  keepInput,
  launchOn,
  runOnce,
  timingIn,
} from "../../domains/process/run";
import { sweep, type Hooks, type Plan, type Sweep } from "../../domains/process/sweep";
import type { SetUp } from "../../domains/timings/answer";
import { capitalised, formatSeconds, plural } from "../../report/format";
import { InputError } from "../../report/input-error";
import type { Machine } from "../../report/schema";
import { createReport } from "../../session/create-report";
import { STUDIES } from "../../studies/table";
import { untilInterrupted } from "../interrupt";
import { JSON_OUTPUT, LABEL, OUT } from "../options";
import { pathsNamedBy } from "../output-files";
import { nodePlatform } from "../platform";
import { clearProgress, progressLine } from "../progress";
import { prepareOutput } from "../report-output";

const LONG_SWEEP_SECONDS = 600;

function progressOf({ samples }: Plan, wantsTimings: boolean): Hooks["progress"] {
  const showProgress = progressLine();
  let isFirst = true;
  return ({ done, total, secondsLeft, outcome: { sample, lastLines } }) => {
    if (isFirst && sample && done < total) {
      const lines = [
        `The first run took ${formatSeconds(sample.seconds)}. The sweep has ${plural(total - done, "more run")}, and will take about ${formatSeconds(secondsLeft)}.`,
        secondsLeft > LONG_SWEEP_SECONDS &&
          `Ctrl-C keeps the samples so far${samples > 1 ? "; --samples 1 runs each once" : ""}.`,
        !wantsTimings &&
          lastLines.some(timingIn) &&
          "It prints timings, which --timings would keep.",
      ];
      console.error(lines.filter(Boolean).join("\n"));
    }
    isFirst = false;
    showProgress({ stage: "Timing", fraction: done / total, secondsLeft });
  };
}

/** With nothing to hold a program to its cores, too high a count would take other people's. */
function checkAllotment({ counts }: Plan, { cores, coresFrom }: Machine): void {
  const most = counts[counts.length - 1];
  if (most > cores && /Slurm/.test(coresFrom))
    throw new InputError(`--cores asks for ${most}, and this job has ${cores} (${coresFrom}).`);
}

function failureOf({ slot, outcome }: NonNullable<Sweep["stopped"]>): InputError {
  for (const line of outcome.lastLines)
    console.error(`  | ${printable(line.replaceAll("\t", "  "))}`);
  const name = capitalised(nameOfProgram(slot.command.label));
  const shown = outcome.lastLines.length > 0 ? " The end of its output is above." : "";
  return new InputError(
    `${name} failed on ${plural(slot.cores, "core")}: it ${outcome.ending}.${shown}`,
  );
}

/** Here and not in a finding, since neither a program's output nor its processes' names go into a link. */
function showDetails({ label, difference, leftovers }: SetUp): void {
  if (leftovers)
    console.error(
      printable(`Left running by ${nameOfProgram(label)}, and ended: ${leftovers.join(", ")}.`),
    );
  if (!difference) return;
  const { cores, line, expected, actual } = difference;
  const shown = (text: string | null): string =>
    text === null ? "(no such line)" : printable(text.replaceAll("\t", "  ").slice(0, 200));
  console.error(
    `On ${plural(cores, "core")}, the output of ${printable(nameOfProgram(label))} differs at line ${line}:\n  - ${shown(expected)}\n  + ${shown(actual)}`,
  );
}

export const command = new Command("scale")
  .summary("time your own program at each core count, or under several builds")
  .description(
    "Runs a program at each core count, held to that many CPUs, with the usual thread variables set and {cores} replaced in its arguments. No shell is in between: for one, use bash -lc 'module load …; python …'. Commands parted by --vs are run in turn and compared with the first.",
  )
  .usage("[options] -- <command...> [--vs <command...>]...")
  .argument("[command...]")
  .option("--cores <1,2,4>", "the core counts; by default doublings up to all that you have")
  .option(
    "--samples <n>",
    "runs at each count: 5, or 9 with --vs, and more while noise leaves a doubt; 1 suits a long program",
  )
  .option("--names <a,b>", "a name for each command")
  .option("--timings", 'also keep the times that it prints, such as "SVD took 50 seconds"')
  .option("--any-output", "do not check that every run prints the same answer")
  .addOption(LABEL)
  .addOption(OUT)
  .addOption(JSON_OUTPUT)
  .action(async (words, { timings = false, anyOutput, label, out, json, ...choices }) => {
    const { machine } = nodePlatform(choices.cores !== undefined);
    const plan = planOf(words, choices, machine.cores);
    for (const { argv } of plan.commands) checkRunnable(argv);
    const deliver = prepareOutput(
      { out, json },
      plan.commands.flatMap(({ argv }) => pathsNamedBy(argv)),
    );
    const pinned = await cpusToPin(machine.cores);
    if (pinned.length === 0) checkAllotment(plan, machine);

    let isInputLate = false;
    const [swept, signal] = await untilInterrupted(async (interrupt) => {
      const input = await keepInput(interrupt);
      return sweep(plan, {
        run: ({ command: { argv }, cores }) =>
          runOnce({ ...launchOn(cores, argv, pinned), input: input.path }, timings, interrupt),
        isUndecided: (slots) => isUndecided(slots, machine),
        toConfirm: anyOutput ? undefined : toConfirm,
        progress: progressOf(plan, timings),
      }).finally(() => (isInputLate = input.close()));
    });
    clearProgress();
    const checks = checkAnswers(anyOutput ? [] : swept.slots);
    const results = resultsOfSweep(plan, swept, { machine, pinned, checks, isInputLate });
    if (results) {
      results.input.commands?.forEach(showDetails);
      const { study } = await STUDIES.command.load();
      await deliver(
        createReport(study, { label, params: {}, machine, ...results, ...emptyTrace() }),
      );
    }
    if (signal) {
      console.error(
        results ? "Interrupted: these are the samples so far." : "Interrupted before any sample.",
      );
      process.exitCode = 128 + constants.signals[signal];
    } else if (swept.stopped) throw failureOf(swept.stopped);
  });
