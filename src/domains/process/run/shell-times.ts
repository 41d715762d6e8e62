/** Without /proc, as on macOS, only a parent learns the CPU time of a whole tree. So a shell is put in between. */
import { sum } from "../../../analysis/statistics";

const SCRIPT = '(exec "$@" 3>&-); status=$?; times >&3; exit $status';

/** The shell writes to descriptor 3 what `childSeconds` reads. */
export function underTimes(argv: readonly string[]): string[] {
  return ["/bin/sh", "-c", SCRIPT, "sh", ...argv];
}

/** `times` prints user and system time: the shell's own, and then its children's. */
export function childSeconds(printed: string): number | undefined {
  const times = [...printed.matchAll(/(\d+)m(\d+)(?:[.,](\d+))?s/g)].map(
    ([, minutes, seconds, fraction = "0"]) =>
      60 * Number(minutes) + Number(`${seconds}.${fraction}`),
  );
  return times.length === 4 ? sum(times.slice(2)) : undefined;
}
