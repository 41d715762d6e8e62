/** The user's own run of their program. */
import { closeSync, openSync } from "node:fs";
import { recordCommand, type RecordOptions } from "../record";
import type { Recording } from "../recording";
import type { Program, Trials } from "./trial";

export type FirstRun = Pick<RecordOptions, "recorder" | "cores" | "seconds" | "onProgress"> & {
  /** Where its standard output goes. */
  stdout: 1 | 2;
};

/** With `trials`, it is made in their mirror: a run that is cut short would truncate earlier results. */
export async function recordFirst(
  { argv, cwd, input }: Omit<Program, "env">,
  { stdout, ...options }: FirstRun,
  trials?: Trials,
): Promise<Recording> {
  const stdin = input === undefined ? 0 : openSync(input, "r");
  const stdio = [stdin, stdout, 2];
  try {
    if (!trials) return await recordCommand(argv, { ...options, stdio, cwd });
    const { result } = await trials.within({ files: {} }, (launch, started) =>
      recordCommand(launch.argv, {
        ...options,
        stdio,
        cwd: launch.cwd,
        env: launch.env,
        onStart: ({ pid }) => started(pid),
      }),
    );
    return trials.restored(result);
  } finally {
    if (stdin !== 0) closeSync(stdin);
  }
}
