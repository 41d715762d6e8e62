/** A text of times, cut into columns, each with its role. */
import type { DecimalMark } from "../../io/cell-numbers";
import { formatCount } from "../../report/format";
import { fileError } from "../../report/input-error";
import { withCountsApart } from "./table/counts-in-text";
import { MAX_ROWS, readGrid } from "./table/grid";
import { guessRoles, type GuessedColumn } from "./table/guess";
import { rolesGiven } from "./table/setting";
import { isHyperfine, readHyperfine } from "./tools/hyperfine";
import { isTimeOutput, readTimeOutput } from "./tools/time";

/** `roles` are those that the user gave. */
export function readColumns(
  file: string,
  text: string,
  roles?: readonly string[],
): { columns: GuessedColumn[]; mark: DecimalMark } {
  const read = isHyperfine(text) ? readHyperfine : isTimeOutput(text) ? readTimeOutput : readGrid;
  const { columns: whole, mark } = read(file, text);
  if (whole[0].cells.length > 2 * MAX_ROWS)
    throw fileError(file, null, `it holds more than ${formatCount(2 * MAX_ROWS)} runs, the limit.`);
  const columns = withCountsApart(whole);
  return { columns: guessRoles({ columns, mark }, rolesGiven(file, columns, roles)), mark };
}
