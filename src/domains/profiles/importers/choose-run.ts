import { largest } from "../../../analysis/statistics";
import { formatParameter, plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Profile } from "../profile";

/** Which of the runs in one paste to read. `wanted` numbers them from 1. Without it, the longest is taken. */
export function chooseRun(
  file: string,
  lengths: readonly number[],
  wanted?: number,
): { index: number } & Pick<Profile, "caveats" | "details"> {
  const count = lengths.length;
  const chosen = wanted ?? lengths.indexOf(largest(lengths)) + 1;
  if (chosen > count)
    throw fileError(file, null, `there is no table ${chosen}: it holds ${plural(count, "run")}.`);
  if (count === 1) return { index: 0, caveats: [], details: {} };
  const caveat = `The text holds ${count} different runs. This is number ${chosen}${wanted ? "" : ", the longest"}; ${formatParameter("Table", "table")} chooses another.`;
  return { index: chosen - 1, caveats: [caveat], details: { tables: { count, chosen } } };
}
