import type { Curve } from "../../../analysis/scaling";
import { capitalised } from "../../../report/format";
import type { Axis } from "../../kit/figure";

/** Doublings are evenly spaced, so the charts read alike for 2 workers and for 128. */
export function doublingAxis(low: number, high: number, title: string, suffix = ""): Axis {
  const tickvals: number[] = high <= 3 && high / low <= 5 && suffix ? [0.75, 1.5, 3] : [];
  for (let tick = 2 ** Math.floor(Math.log2(low)); tick <= high; tick *= 2) tickvals.push(tick);
  const margin = 0.06 * Math.max(0.3, Math.log10(high / low));
  return {
    type: "log",
    range: [Math.log10(low) - margin, Math.log10(high) + margin],
    tickvals,
    ticktext: tickvals.map((tick) => tick + suffix),
    title: { text: title },
  };
}

/** Ticks at the counts that were run, such as 6, 12 and 24, as far as their labels fit. */
export function countAxis(curves: readonly Curve[], cores: number): Axis {
  const all = curves.flatMap(({ points }) => points.map(({ workers }) => workers));
  const counts = [...new Set(all)].toSorted((a, b) => a - b);
  const [fewest, most] = [counts[0], counts[counts.length - 1]];
  const leastStep = (most / fewest) ** (1 / (most < 1000 ? 8 : 5));
  const tickvals = [fewest];
  for (const count of counts.slice(1)) {
    if (count >= leastStep * tickvals[tickvals.length - 1]) tickvals.push(count);
  }
  const name = curves.every(({ external }) => external)
    ? capitalised(`${curves[0].unit}s`)
    : "Workers";
  const title = most > cores ? `${name} (shaded: more than the ${cores} there are)` : name;
  return { ...doublingAxis(fewest, most, title), tickvals, ticktext: tickvals.map(String) };
}
