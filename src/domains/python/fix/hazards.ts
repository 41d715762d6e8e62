/** Why running a program again might do harm. */
import { basename, relative, resolve } from "node:path";
import { InputError } from "../../../report/input-error";
import type { Recording } from "../recording";
import { isWithin, readSource } from "./files";
import type { Footprint } from "./footprint";

const SUBMITS_JOBS = /^(?:sbatch|salloc|scancel|qsub|qdel|bsub|bkill|condor_submit|oarsub)$/;
const USES_NETWORK = /^(?:curl|wget|ssh|scp|sftp|rsync|rclone|globus|aws|gsutil|s?mail|sendmail)$/;
const MOST_NAMED = 3;

export function shownPath(path: string, cwd: string): string {
  return isWithin(path, cwd) ? relative(cwd, path) : path;
}

/** The recorder does not see what a shell starts, so any word of its script may be a program. */
function programsIn([program, ...args]: readonly string[], cwd: string): string[] {
  const isShell = /^(?:ba|da|z|k)?sh$/.test(basename(program));
  const scripts = [program, ...args].filter((word) => word.endsWith(".sh"));
  const texts = [
    ...(isShell ? args : []),
    ...scripts.map((name) => readSource(resolve(cwd, name)) ?? ""),
  ];
  return [
    program,
    ...texts.flatMap((text) => text.replace(/(?:^|\s)#.*/g, "").split(/[\s;|&()`'"]+/)),
  ];
}

/** Each follows "it". */
export function hazardsOf(
  { processes }: Recording,
  footprint: Footprint,
  argv: readonly string[],
  cwd: string,
): string[] {
  const effects = processes.map((process) => process.effects);
  const programs = [
    ...new Set([...effects.flatMap((each) => each.programs), ...programsIn(argv, cwd)]),
  ];
  const started = (pattern: RegExp): string[] =>
    programs.map((word) => basename(word)).filter((name) => pattern.test(name));
  const ofFiles = [...footprint].flatMap(([path, fate]) => {
    const name = shownPath(path, cwd);
    if (fate === "read and overwritten") return `overwrote its own input, ${name}`;
    return ["appended to", "deleted"].includes(fate)
      ? `${fate} ${name}, which it had not made`
      : [];
  });
  return [
    ...started(SUBMITS_JOBS).map((name) => `submitted or cancelled jobs with ${name}`),
    ...(process.env.SLURM_JOB_ID ? [] : started(/^srun$/).map(() => "submitted a job with srun")),
    ...started(USES_NETWORK).map((name) => `used the network through ${name}`),
    ...(effects.some(({ network }) => network) ? ["used the network"] : []),
    ...ofFiles,
  ];
}

export function refusal(hazards: readonly string[]): InputError {
  const named = [...new Set(hazards)].slice(0, MOST_NAMED).join("; it ");
  return new InputError(
    `No fix was tried, since running the program again may do harm: it ${named}. If it is safe to run it again, add --allow-rerun.`,
  );
}
