import { largest } from "../../analysis/statistics";
import type { Input } from "../../domains/timings/answer";
import { resultsOf } from "../../domains/timings/results";
import { readTimings } from "../../domains/timings/read-table";
import { readSmallText } from "../../io/content";
import { InputError } from "../../report/input-error";
import type { Machine } from "../../report/schema";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

const MAX_TABLE_BYTES = 250_000;

/** A table is all that can be dropped; `whyslow scale` makes its Report in measured.ts. */
export const runStudy: RunStudy<Parts> = async (_, [file], params) => {
  if (!file) throw new InputError("Name a table of times, or use: whyslow scale -- COMMAND");
  const { name } = file.ref;
  const text = readSmallText(file.ref, MAX_TABLE_BYTES, "a table of times");
  const { programs, caveats } = readTimings(name, text, params.unit);
  // The machine that reads the table is not the one that was timed.
  const machine: Machine = {
    runtime: "Timed",
    system: "a machine not named",
    cores: largest(
      programs.flatMap(({ points }) => points.map(({ cores }) => cores)),
      1,
    ),
    coresFrom: "the most in the table",
    timerResolution: 0,
  };
  const input: Input = { source: "table", file: name };
  return { ...resultsOf(programs, machine), input, machine, caveats };
};
