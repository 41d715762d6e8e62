/** Questions for the user's own Python: see recorder/whyslow/trial/questions.py. */
import { spawnSync } from "node:child_process";
import type { Attempt } from "../attempts";
import type { Version } from "./files";

/** `line` is where it begins in the original. */
export interface EditedFunction {
  id: string;
  file: string;
  name: string;
  line: number;
}

export interface Changes {
  functions: EditedFunction[];
  /** Nothing else is changed. */
  isConfined: boolean;
  syntaxError?: string;
}

export interface Tally {
  same: number;
  varying: number;
  largestDifference: number;
  difference?: Attempt["difference"] | null;
}

export interface ArrayFiles {
  kind: "npy" | "npz" | "hdf5";
  originals: string[];
  actual: string;
}

interface Questions {
  changes: [{ original: Version; edited: Version }, Changes];
  instrument: [{ files: Version; ids: string[] }, Version];
  files: [{ pairs: ArrayFiles[] }, (Tally | null)[]];
  calls: [{ originals: string[]; actual: string }, Record<string, Tally>];
}

export type Ask = <Name extends keyof Questions>(
  name: Name,
  question: Questions[Name][0],
) => Questions[Name][1];

const ASK =
  "import sys; sys.path.append(sys.argv.pop()); import whyslow.trial.questions as q; q.answer()";

/** `recorder` is the folder of whyslow's Python. In `cwd`, no file may shadow a module. */
export function asker(python: string, recorder: string, cwd: string): Ask {
  return (name, question) => {
    const args = ["-B", "-W", "ignore", "-c", ASK, name, recorder];
    const input = JSON.stringify(question);
    const { stdout, stderr, status, error } = spawnSync(python, args, {
      cwd,
      input,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (status !== 0) throw new Error(`${python} failed at "${name}": ${error?.message ?? stderr}`);
    return JSON.parse(stdout);
  };
}
