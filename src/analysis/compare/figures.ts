/** The key figures of one side against the baseline. */
import { formatCount, formatSeconds } from "../../report/format";
import type { Figure } from "../verdict";
import { times, verdictWords } from "./verdicts";
import type { TimingComparison } from "./workloads";

export function figuresOfSide(
  { workloads }: TimingComparison,
  side: number,
  names: readonly [baseline: string, side: string],
): Figure[] {
  const judged = workloads.flatMap(({ unit, cells: [base], cells: { [side]: cell } }) =>
    base && cell?.against ? [{ unit, medians: [base.median, cell.median], ...cell.against }] : [],
  );
  if (judged.length === 0) return [];
  const factor = ({ speedUp }: { speedUp: number }): number => Math.max(speedUp, 1 / speedUp);
  if (judged.length === 1) {
    const [only] = judged;
    const format = only.unit === "s" ? formatSeconds : formatCount;
    return [
      { value: format(only.medians[0]), label: names[0] },
      { value: format(only.medians[1]), label: names[1] },
      { value: times(only), label: verdictWords(only) },
    ];
  }
  const counts = (["faster", "slower", "same"] as const).map((verdict) => ({
    value: formatCount(judged.filter((each) => each.verdict === verdict).length),
    label: verdict === "same" ? "no clear change" : verdict,
  }));
  const [most] = judged
    .filter(({ verdict }) => verdict !== "same")
    .sort((a, b) => factor(b) - factor(a));
  if (!most) return counts;
  return [...counts, { value: times(most), label: `${verdictWords(most)}, at most` }];
}
