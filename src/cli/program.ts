/** What `record` and `fix` share. */
import { constants } from "node:os";
import { InvalidArgumentError, Option } from "@commander-js/extra-typings";
import type { Recording } from "../domains/python/recording";
import { InputError } from "../report/input-error";
import type { LivePage, LiveRun } from "./live/live-page";

/** A timer's delay has 31 bits of milliseconds. */
const LONGEST_SECONDS = 2e6;

export const FOR = new Option("--for <seconds>", "end the program after this long").argParser(
  (text) => {
    if (Number(text) > 0 && Number(text) <= LONGEST_SECONDS) return Number(text);
    throw new InvalidArgumentError("It must be a number of seconds above 0.");
  },
);

export const OPEN = new Option("--open", "watch the run live in the dashboard");

export async function openLivePage(run: LiveRun): Promise<LivePage> {
  return (await import("./live/live-page")).LivePage.open(run);
}

export function commandOf(name: string, words: string[]): string[] {
  if (words.length > 0) return words;
  throw new InputError(`Name the program, as in: whyslow ${name} -- python analysis.py`);
}

/** As a shell would give it. */
export function statusOf({ limited, exitCode, signal }: Recording["run"]): number {
  const signals: Partial<Record<string, number>> = constants.signals;
  return limited ? 0 : (exitCode ?? 128 + (signals[signal ?? ""] ?? 0));
}
