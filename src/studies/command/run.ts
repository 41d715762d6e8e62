import { readTimings } from "../../domains/timings/read-table";
import { machineOfTable, resultsOf } from "../../domains/timings/results";
import { readSmallText } from "../../io/content";
import { InputError } from "../../report/input-error";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

const MAX_TABLE_BYTES = 1e6;

/** A table is all that can be dropped; `whyslow scale` makes its Report itself. */
export const runStudy: RunStudy<Parts> = async (run, [file], params) => {
  if (!file) throw new InputError("Name a table of times, or use: whyslow scale -- COMMAND");
  const { name } = file.ref;
  const text = readSmallText(file.ref, MAX_TABLE_BYTES, "a table of times");
  const read = readTimings(name, text, params);
  if ("message" in read) return run.ask(read);
  const { programs, caveats, preview, hasCommands } = read;
  const machine = machineOfTable(programs);
  const { answer, ...results } = resultsOf(programs, machine);
  const columns = preview.columns.map(({ heading, role }) => ({ heading, role }));
  return {
    ...results,
    answer: { ...answer, columns },
    input: { source: "table", file: name, ...(hasCommands && { hasCommands }) },
    machine,
    caveats,
    detail: () => preview,
  };
};
