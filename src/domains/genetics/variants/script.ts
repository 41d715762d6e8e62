// Also valid AssemblyScript.
import { arraysMade } from "./arrays";
import { fiveStatistics, otherStatistics } from "./as-written";
import { Replicate } from "./replicate";

/** Three counters for the five statistics, then their values, then with `all` the other values. */
export function runScript(data: Replicate, all: boolean): number[] {
  const before = arraysMade;
  const five = fiveStatistics(data);
  let distinct: i32 = 0;
  for (let asked = data.populationsAsked; asked !== 0; asked >>= 1) distinct += asked & 1;
  const counters: number[] = [data.frequencyPasses, distinct, arraysMade - before];
  return counters.concat(all ? five.concat(otherStatistics(data)) : five);
}
