/** What `record` and `fix` share. */
import { constants } from "node:os";
import { InvalidArgumentError, Option } from "@commander-js/extra-typings";
import type { Recording } from "../domains/python/recording";
import { InputError } from "../report/input-error";
import type { Report } from "../report/schema";
import { createReport } from "../session/create-report";
import { STUDIES } from "../studies/table";

/** A timer's delay has 31 bits of milliseconds. */
const LONGEST_SECONDS = 2e6;

export const FOR = new Option("--for <seconds>", "end the program after this long").argParser(
  (text) => {
    if (Number(text) > 0 && Number(text) <= LONGEST_SECONDS) return Number(text);
    throw new InvalidArgumentError("It must be a number of seconds above 0.");
  },
);

export function commandOf(name: string, words: string[]): string[] {
  if (words.length > 0) return words;
  throw new InputError(`Name the program, as in: whyslow ${name} -- python analysis.py`);
}

/** As a shell would give it. */
export function statusOf({ limited, exitCode, signal }: Recording["run"]): number {
  const signals: Partial<Record<string, number>> = constants.signals;
  return limited ? 0 : (exitCode ?? 128 + (signals[signal ?? ""] ?? 0));
}

export async function programReport(recording: Recording, label?: string): Promise<Report> {
  // Loaded only now, so that the program starts at once.
  const [{ summarise }, { study }] = await Promise.all([
    import("../domains/python/summarise"),
    STUDIES.program.load(),
  ]);
  const { trace, fullTrace: _, ...results } = summarise(recording);
  return createReport(study, {
    label,
    params: {},
    variants: [],
    scaling: [],
    ...results,
    ...trace,
  });
}
