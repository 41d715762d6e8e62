/** Why running a program again might do harm. */
import { basename, relative } from "node:path";
import { InputError } from "../../../report/input-error";
import type { Recording } from "../recording";
import { isWithin } from "./files";
import type { Footprint } from "./footprint";

const SUBMITS_JOBS = /^(?:sbatch|salloc|scancel|qsub|qdel|bsub|bkill|condor_submit|oarsub)$/;
const USES_NETWORK = /^(?:curl|wget|ssh|scp|sftp|rsync|rclone|globus|aws|gsutil|s?mail|sendmail)$/;
const MOST_NAMED = 3;

export function shownPath(path: string, cwd: string): string {
  return isWithin(path, cwd) ? relative(cwd, path) : path;
}

/** Each follows "it". `words` are those of the command, where a shell may start other programs. */
export function hazardsOf(
  { processes }: Recording,
  footprint: Footprint,
  words: readonly string[],
  cwd: string,
): string[] {
  const effects = processes.map((process) => process.effects);
  const programs = [...new Set([...effects.flatMap((each) => each.programs), ...words])];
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
