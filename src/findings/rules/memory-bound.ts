/** When the best variant waits for memory, neither cores nor a library can do much for it. */
import { groupBy } from "../../analysis/lists";
import {
  ceilingsOf,
  formatBandwidth,
  formatIntensity,
  rooflinePoints,
  type Ceiling,
  type RooflinePoint,
} from "../../analysis/roofline";
import { formatBytes, formatPercent, formatRatio, plural } from "../../report/format";
import type { Finding } from "../../report/schema";
import { WORTHWHILE_EFFICIENCY } from "../worthwhile-cores";
import { fix, snippet } from "../fix";
import type { Rule } from "../rule";
import onePass from "../snippets/one_pass.py?raw";

/** Shares of the memory's bandwidth. Far above it, the data came from a cache. */
const NEAR_THE_ROOF = 0.6;
const FROM_A_CACHE = 1.3;
const LEAST_BYTES = 16e6;

function explain(point: RooflinePoint, own: Ceiling, all: Ceiling): Finding {
  const { variant, intensity, precision, rate } = point;
  const moved = rate.value / intensity;
  const byCores = Math.max(1, all.bandwidth / own.bandwidth);
  const coresPay = byCores >= WORTHWHILE_EFFICIENCY * all.workers;
  const headroom = own.bandwidth / moved;
  const library =
    headroom < 1.05 ? "has nothing to gain" : `could gain at most ${formatRatio(headroom)}`;
  const cores =
    all === own
      ? "More cores were not measured."
      : `${plural(all.workers, "core")} together draw ${formatBandwidth(all.bandwidth)}, so they could gain at most ${formatRatio(byCores)}.`;
  return {
    rule: "memory-bound",
    severity: coresPay ? "info" : "medium",
    title: `“${variant.label}” waits for memory: ${coresPay ? "a better library cannot" : "neither more cores nor a better library can"} help much`,
    evidence: `It moves ${formatBytes(variant.counters.bytes)} at ${formatBandwidth(moved)}, which is ${formatPercent(1 / headroom)} of the ${formatBandwidth(own.bandwidth)} that one core can draw. It does ${formatIntensity(intensity)} operations a byte, and arithmetic would be the limit only above ${formatIntensity(own[precision] / own.bandwidth)}. On one core, faster code ${library}. ${cores}`,
    fix: fix(
      "Move fewer bytes. Do all that you need with the data while it passes through once, or keep it in a narrower type. For products of a matrix with many vectors:",
      snippet("python", onePass),
    ),
    variant: variant.id,
    view: "roofline",
  };
}

export const memoryBound: Rule = (report) => {
  const all = ceilingsOf(report.machine).at(-1);
  const onOneCore = rooflinePoints(report).filter(
    ({ roof, variant }) => roof && variant.workers === 1 && !variant.taken,
  );
  return groupBy(onOneCore, ({ variant }) => variant.job).flatMap(([, points]) => {
    const [best] = points.toSorted((a, b) => b.rate.value - a.rate.value);
    const { roof, variant } = best;
    if (!all || roof?.limit !== "memory" || variant.counters.bytes < LEAST_BYTES) return [];
    const atTheRoof = roof.share >= NEAR_THE_ROOF && roof.share <= FROM_A_CACHE;
    return atTheRoof ? [explain(best, roof.ceiling, all)] : [];
  });
};
