/** Which columns hold the run's time, among statistics, phases, CPU times and rates. */
import { groupBy } from "../../../../analysis/lists";
import { BUILD, isRepeat, PHASE, stemOf, wordsOf } from "../headings";
import { doubt, isSteady, open, PLAIN_CHANGE, product, trend, withRole } from "./reading";
import type { Reading } from "./reading";

/** Of several statistics of one program, the first of these stands for it. */
const PREFERRED = [/\bmedian\b/, /\b(mean|average|avg)\b/];
const LEAST = /^(min|minimum|best|fastest)\b/;

function rankOf({ heading }: Reading): number {
  const at = PREFERRED.findIndex((statistic) => statistic.test(wordsOf(heading)));
  return at < 0 ? PREFERRED.length : at;
}

function settleStatistics(readings: readonly Reading[]): void {
  const hasMaximum = readings.some(({ heading }) => wordsOf(heading).endsWith(" max"));
  const hasRepeats = withRole(readings, "wall-time").some(({ heading }) => isRepeat(heading));
  for (const reading of open(readings, "wall-time")) {
    // Beside "time_max", "time_min" is not in minutes.
    const isMinimum = hasMaximum && /[\s_]min$/i.test(reading.heading);
    if (isMinimum || (hasRepeats && !isRepeat(reading.heading))) reading.role = "statistic";
  }
  const stems = groupBy(withRole(readings, "wall-time"), ({ heading }) => stemOf(heading));
  for (const [, alike] of stems) {
    const best = Math.min(...alike.map((each) => (each.isFixed ? -1 : rankOf(each))));
    for (const reading of open(alike, "wall-time"))
      if (rankOf(reading) > best && !isRepeat(reading.heading) && reading.heading !== "")
        reading.role = "statistic";
  }
}

/** Summed CPU time does not fall with more cores, so one that does is that of a single rank. */
function findTimes(readings: readonly Reading[], counts: readonly number[]): void {
  const least = open(readings, "statistic").filter(({ heading }) => LEAST.test(wordsOf(heading)));
  const unknown = open(readings, undefined).filter(
    ({ values }) => !isSteady(values) || values.length === 1 || readings.length === 2,
  );
  const cpu = open(readings, "cpu-time");
  for (const reading of [least, cpu, unknown].find(({ length }) => length > 0) ?? []) {
    const change = trend(reading.values, counts);
    if (reading.role === "cpu-time" && change > 1 / PLAIN_CHANGE)
      doubt(reading, "cpu-time", "wall-time");
    else if (reading.role === "cpu-time" && /^sys/i.test(reading.heading)) reading.role = "ignored";
    else if (!reading.role && change > PLAIN_CHANGE) doubt(reading, "rate", "wall-time", "ignored");
    else reading.role = "wall-time";
  }
}

/** Several columns of times are builds, unless some are phases of a run or copies of each other. */
function settleSeveral(readings: readonly Reading[]): void {
  const times = withRole(readings, "wall-time").filter(({ heading }) => !isRepeat(heading));
  if (times.length < 2) return;
  const isPlain = ({ heading }: Reading): boolean => heading !== "" && stemOf(heading) === "";
  const whole =
    times.find((each) => isPlain(each) && /total/i.test(each.heading)) ?? times.find(isPlain);
  // "Solver (s)" and "Render time" may as well be parts of one run.
  const headings = times.map(({ heading }) => wordsOf(heading));
  const arePhases =
    !whole &&
    !headings.some((words) => BUILD.test(words)) &&
    (headings.some((words) => PHASE.test(words)) ||
      headings.every((words) => /. time\b/.test(words)));
  for (const reading of open(times, "wall-time")) {
    const words = wordsOf(reading.heading);
    if (reading.heading === "" || arePhases) doubt(reading, "wall-time", "cpu-time", "ignored");
    if (!whole || reading.heading === whole.heading) continue;
    const shares = product(reading.values, whole.values, -1);
    const isCopy = isPlain(reading) && isSteady(shares, 1.05);
    const isPart =
      !shares.some((share) => share > 1) && (PHASE.test(words) || /total/i.test(whole.heading));
    if (/^(total )?cpu( \w{1,7})?$/.test(words)) reading.role = "cpu-time";
    else if (isCopy || isPart) reading.role = "ignored";
    else if (!BUILD.test(words)) doubt(reading, "ignored", "wall-time", "cpu-time");
  }
}

/** "CPU time" beside "user" and "sys" is their sum already. */
function settleCpuTimes(readings: readonly Reading[]): void {
  const isPart = ({ heading }: Reading): boolean =>
    /\b(user|sys(tem)?|[us]time)\b/.test(wordsOf(heading));
  const all = open(readings, "cpu-time");
  const parts = all.filter(isPart);
  const kept = parts.length > 1 ? parts : [all.find((each) => !isPart(each)) ?? parts[0]];
  for (const reading of all) if (!kept.includes(reading)) reading.role = "ignored";
}

export function settleTimes(readings: readonly Reading[], counts: readonly number[]): void {
  settleStatistics(readings);
  if (withRole(readings, "wall-time", "rate").length === 0) findTimes(readings, counts);
  const [[time], [rate]] = [open(readings, "wall-time"), open(readings, "rate")];
  const disagree = time && rate && !isSteady(product(time.values, rate.values), PLAIN_CHANGE);
  if (disagree && withRole(readings, "size").length === 0) {
    doubt(time, "ignored", "wall-time");
    return;
  }
  // A time and a rate say the same, and the user's choice of either decides.
  const isByRate = withRole(readings, "rate").some(({ isFixed }) => isFixed);
  if (isByRate || withRole(readings, "wall-time").length > 0)
    for (const reading of open(readings, "rate", isByRate ? "wall-time" : "rate"))
      reading.role = "ignored";
  const [first, ...rates] = open(readings, "rate");
  for (const reading of rates) {
    if (isSteady(product(reading.values, first.values, -1), 1.02)) reading.role = "ignored";
    else if (!BUILD.test(wordsOf(reading.heading))) doubt(reading, "ignored", "rate");
  }
  settleSeveral(readings);
  settleCpuTimes(readings);
}
