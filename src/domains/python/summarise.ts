/** From a recording to the parts of a Report. */
import { roundTime } from "../../analysis/call-tree";
import { maxBy } from "../../analysis/lists";
import { largest, sum } from "../../analysis/statistics";
import { formatSeconds, plural, rounded } from "../../report/format";
import type { FullTrace, Machine, Trace } from "../../report/schema";
import { answerOf, traceOf } from "../profiles/summarise";
import type { Answer, Input, Suggestion } from "./answer";
import { diagnose, rewritesOf, type Diagnosis } from "./diagnose";
import { diffOf } from "./diff";
import { isImport } from "./program/activities";
import { byPlace } from "./program/evidence";
import { profileOf } from "./program/profile";
import { secondsOf, type Program } from "./program/program";
import { usageOf } from "./program/usage";
import type { Recording } from "./recording";

export interface Summary {
  input: Input;
  answer: Answer;
  caveats: string[];
  machine: Machine;
  trace: Trace;
  fullTrace?: FullTrace;
}

const MOST_LINES = 2000;
const MOST_FILES = 20;
/** Of the run, past which a killed process's last seconds are worth a word. */
const UNSEEN_SHARE = 0.15;

function linesOf({ activities }: Program): Answer["lines"] {
  const rows = activities.flatMap(({ own, threadSeconds }) =>
    own ? [{ file: own.file, line: own.line, seconds: threadSeconds, within: own.name }] : [],
  );
  const joined = byPlace(rows, (same) => ({
    ...(maxBy(same, ({ seconds }) => seconds) ?? same[0]),
    seconds: roundTime(sum(same.map(({ seconds }) => seconds))),
  }));
  return [...joined.values()]
    .filter(({ seconds }) => seconds >= 1e-5)
    .toSorted((a, b) => b.seconds - a.seconds)
    .slice(0, MOST_LINES);
}

function suggestionsOf(diagnosis: Diagnosis): Suggestion[] {
  const { sources } = diagnosis.program.recording;
  const before = Object.fromEntries(sources.map(({ file, text }) => [file, text]));
  return diagnosis.causes.flatMap((cause): Suggestion[] => {
    const { rule, file, line } = cause;
    const { candidates, obstacle } = rewritesOf(diagnosis, cause);
    if (candidates.length === 0) return obstacle ? [{ rule, file, line, obstacle }] : [];
    const [{ title, files }] = candidates;
    return [{ rule, file, line, title, diff: diffOf(before, { ...before, ...files }) }];
  });
}

function caveatsOf({ program, failed }: Diagnosis): string[] {
  const { recording, activities } = program;
  const { run, processes } = recording;
  const ended = largest(processes.map(({ start, seconds }) => start + seconds - run.start));
  const unseen = run.wall - secondsOf(activities);
  const fault = processes.find((process) => process.fault)?.fault;
  const isMostlySeen = unseen < Math.max(0.3, UNSEEN_SHARE * run.wall);
  const wasKilled = run.signal !== undefined && run.wall - ended > unseen / 2;
  return [
    run.limited && `--for ended the program after ${formatSeconds(run.wall)}.`,
    !run.limited && run.signal && `${run.signal} ended the program. This is the part that ran.`,
    !run.limited &&
      Boolean(run.exitCode) &&
      `The program ended with status ${run.exitCode}. This is the part that ran.`,
    processes.length === 0 &&
      "No Python was seen, so only the totals are known. Python started with -I, -E or -S, or in a container, cannot be followed. For compiled code, drop in the output of perf script, callgrind or gprof; for R, Rprof's; for Julia, that of Profile.print; for Node, that of --cpu-prof.",
    processes.length > 0 &&
      recording.sources.length === 0 &&
      "No source file of yours ran, so there are no lines. Put code from -c or standard input in a file.",
    processes.length > 0 &&
      !isMostlySeen &&
      !fault &&
      (wasKilled
        ? `The last ${formatSeconds(run.wall - ended)} are missing: the program was killed inside one long operation.`
        : `For ${formatSeconds(unseen)} no Python was running, or only the recorder, so that time has no line.`),
    run.dropped > 0 &&
      `The ${plural(run.dropped, "process", "processes")} that worked least are left out.`,
    fault && `The recorder met a fault of its own (${fault}) and stopped early.`,
    failed > 0 && `${failed} of whyslow's own checks failed, so a cause may be missing.`,
  ].filter((caveat) => typeof caveat === "string");
}

export function summarise(recording: Recording, diagnosis = diagnose(recording)): Summary {
  const { run, sources } = recording;
  const { program, causes } = diagnosis;
  const profile = profileOf(program);
  const lines = linesOf(program);
  const files = [...new Set([...causes, ...lines].map(({ file }) => file))].slice(0, MOST_FILES);
  const [first] = [...program.processes, ...recording.processes];
  const usage = first && usageOf(recording);
  const wall = roundTime(run.wall);
  const answer: Answer = {
    ...answerOf(profile),
    wall,
    cpu: roundTime(Math.max(run.cpu ?? 0, sum(recording.processes.map(({ cpu }) => cpu)))),
    exitCode: run.exitCode,
    signal: run.signal,
    limited: run.limited || undefined,
    peakBytes: run.peakBytes ?? undefined,
    cores: run.cores,
    processes: program.processes.length,
    importing: roundTime(secondsOf(program.activities.filter(isImport))),
    lines,
    usage,
    causes: causes.map(({ rule, file, line, within, seconds, saving, facts }) => ({
      rule,
      file,
      line,
      within,
      facts,
      ...rounded({ seconds, saving }, 4),
    })),
    suggestions: suggestionsOf(diagnosis),
    sources: files.flatMap((name) => sources.find(({ file }) => file === name) ?? []),
  };
  const script = program.activities
    .flatMap(({ calls }) => calls.find(({ library }) => library === null) ?? [])
    .at(0)?.file;
  const machine = {
    runtime: first ? `Python ${first.python}` : "No Python",
    system: run.system,
    cores: run.cores,
    coresFrom: "the recording",
    timerResolution: 0,
  };
  const input = { script, python: first?.python, program: run.program };
  return { input, answer, caveats: caveatsOf(diagnosis), machine, ...traceOf(profile) };
}
