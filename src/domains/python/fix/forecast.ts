/** What the user is told before the program runs again. */
import { formatSeconds, plural } from "../../../report/format";
import type { Recording } from "../recording";
import { LONG_SECONDS, LONGEST_WHOLE_SECONDS } from "./evaluator";
import { FEWEST_ROUNDS, MOST_ROUNDS } from "./timing";
import type { Lead } from "./leads";

/** For each cause, the original is checked and timed, each edit too, and the winner is recorded. */
function runsFor(leads: readonly Lead[], rounds: number): number {
  return leads.reduce(
    (runs, { candidates }) => runs + (1 + candidates.length) * (1 + rounds) + 1,
    0,
  );
}

export function forecastOf(leads: readonly Lead[], { run: { wall, limited } }: Recording): string {
  const count = plural(leads.flatMap(({ candidates }) => candidates).length, "edit");
  const [fewest, most] = [runsFor(leads.slice(0, 1), FEWEST_ROUNDS), runsFor(leads, MOST_ROUNDS)];
  const runs = `Trying ${count}: the program will run ${fewest} to ${most} more times, in a copy of this folder`;
  const time = `${formatSeconds(fewest * wall)} to ${formatSeconds(most * wall)} at its present speed`;
  const ending = "A kept fix may uncover more to try. Ctrl-C keeps what has been found.";
  if (!limited && wall <= LONG_SECONDS) return `${runs}, which takes ${time}. ${ending}`;
  const otherwise =
    limited || wall > LONGEST_WHOLE_SECONDS
      ? ""
      : ` Where that will not do, whole runs take ${time}.`;
  return `${runs}, each ended a few seconds after it reaches the edited function.${otherwise} ${ending}`;
}
