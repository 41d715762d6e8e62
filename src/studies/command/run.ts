import { readTimings } from "../../domains/timings/read-table";
import { machineOfTable, resultsOf } from "../../domains/timings/results";
import { readSmallText } from "../../io/content";
import { InputError } from "../../report/input-error";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

const MAX_TABLE_BYTES = 250_000;

/** A table is all that can be dropped; `whyslow scale` makes its Report itself. */
export const runStudy: RunStudy<Parts> = async (_, [file], params) => {
  if (!file) throw new InputError("Name a table of times, or use: whyslow scale -- COMMAND");
  const { name } = file.ref;
  const text = readSmallText(file.ref, MAX_TABLE_BYTES, "a table of times");
  const { programs, caveats } = readTimings(name, text, params.unit);
  const machine = machineOfTable(programs);
  return {
    ...resultsOf(programs, machine),
    input: { source: "table", file: name },
    machine,
    caveats,
  };
};
