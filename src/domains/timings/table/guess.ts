/** The role of each column, from its heading and its cells. Where two would fit, it is in doubt. */
import { groupBy } from "../../../analysis/lists";
import type { DecimalMark } from "../../../io/cell-numbers";
import { parseDuration } from "../duration";
import { isCountRole, type Role } from "../roles";
import { allocationsOf } from "./allocation";
import { bytesIn, countIn, isExplicitTime, isTime, mostly, sizeIn } from "./column";
import type { Column, Grid, RoledColumn } from "./column";
import { settleCounts, settleUnheadedCount } from "./guess/counts";
import { settleNames, settleSizes, settleUnknown } from "./guess/others";
import type { Reading } from "./guess/reading";
import { settleTimes } from "./guess/times";
import { meaningOf, SERIAL, unitOf, wordsOf } from "./headings";

export interface GuessedColumn extends RoledColumn {
  /** The roles that it could have, if the table does not tell. */
  could?: Role[];
}

/** The heading's role, if the cells bear it out. "Threads" over 10.5 and 9.5 names a build. */
function firstRole(column: Column, mark: DecimalMark): Role | undefined {
  const { heading, cells } = column;
  const meaning = meaningOf(heading);
  if (cells.every(({ text }) => text === "") || mostly(column, (text) => text.endsWith("%")))
    return "ignored";
  if (SERIAL.test(wordsOf(heading)) && !mostly(column, isTime)) return "name";
  if (meaning === "status" || meaning === "ignored") return meaning;
  if (meaning === "memory")
    return mostly(column, (text) => bytesIn(text, heading, mark) !== null) ? meaning : "ignored";
  if (meaning === "size" && mostly(column, (text) => sizeIn(text, mark) !== null)) return meaning;
  if (!mostly(column, isTime)) return "name";
  if (isCountRole(meaning) && mostly(column, (text) => countIn(text) !== null)) return meaning;
  if (meaning && !isCountRole(meaning)) return meaning;
  // The M of 4M is no minute.
  return mostly(column, (text) => isExplicitTime(text) && !/\d[MDH]$/.test(text))
    ? "wall-time"
    : undefined;
}

function numberIn(
  text: string,
  heading: string,
  role: Role | undefined,
  mark: DecimalMark,
): number {
  if (role === "size") return sizeIn(text, mark) ?? NaN;
  const count = isCountRole(role) ? countIn(text) : null;
  return count ?? parseDuration(text, mark, unitOf(heading) ?? 1) ?? NaN;
}

/** A second column for one kind of count is a copy, or else in doubt. */
function settleTwins(readings: readonly Reading[]): void {
  const single = readings.filter(({ role }) => isCountRole(role) && role !== "per-node");
  for (const [role, twins] of groupBy(single, (each) => each.role)) {
    const kept = twins.find(({ isFixed }) => isFixed) ?? twins[0];
    for (const twin of twins.filter((each) => each !== kept && !each.isFixed)) {
      twin.role = "ignored";
      if (role && String(twin.values) !== String(kept.values))
        twin.could = [role === "threads" ? "ranks" : "threads", "name", "ignored"];
    }
  }
}

/** `fixed` are the roles that the user gave, by column. The others are guessed around them. */
export function guessRoles({ columns, mark }: Grid, fixed: Map<number, Role>): GuessedColumn[] {
  const readings = columns.map((column, index): Reading => {
    const role = fixed.get(index) ?? firstRole(column, mark);
    const values = column.cells.map(({ text }) => numberIn(text, column.heading, role, mark));
    return { ...column, role, values, isFixed: fixed.has(index) };
  });
  const counts = (): number[] => allocationsOf(readings).rows.map(({ count }) => count ?? NaN);
  settleCounts(readings);
  settleTwins(readings);
  settleUnheadedCount(readings);
  for (const settle of [settleTimes, settleSizes, settleUnknown, settleNames])
    settle(readings, counts());
  return readings.map(({ heading, cells, role = "ignored", could }) => ({
    heading,
    cells,
    role,
    could,
  }));
}
