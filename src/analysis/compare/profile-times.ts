/** The one figure by which whole profiles are compared. Time summed over threads says nothing of speed. */
import { capitalised, formatSeconds } from "../../report/format";
import type { Report } from "../../report/schema";
import { largest } from "../statistics";
import { judge } from "./judge";
import { listingOf, type Listing } from "./listing";
import type { Timing } from "./workloads";

const timing = (name: string, value?: number | null, unit?: Timing["unit"]): Timing[] =>
  value ? [{ key: name, name, values: [value], unit }] : [];

function totalOf({ unit, quantity, total }: Listing): Timing[] {
  if (unit === "s") return timing("Profiled time", total);
  if (unit === "samples") return timing("Samples taken", total, unit);
  return quantity ? timing(capitalised(quantity), total, "count") : [];
}

/** A run took at least as long as its busiest thread, and may have taken as long as all in turn. */
function dependsOnThreads(listings: readonly Listing[]): boolean {
  const [base, ...others] = listings.map(({ total, wall, lanes = [] }) => ({
    all: total ?? 0,
    least: wall ?? (largest(lanes.map(({ busy }) => busy)) || (total ?? 0)),
  }));
  return others.some(
    ({ all, least }) =>
      judge([base.all], [all], 1).verdict !== judge([base.least], [least], 1).verdict,
  );
}

/** By Report; none for one that is not a profile. */
export function profileTimes(reports: readonly Report[]): { timings: Timing[][]; notes: string[] } {
  const all = reports.map((report) => (report.variants.length === 0 ? listingOf(report) : null));
  const listings = all.filter((listing) => listing !== null);
  const timings = (of: (listing: Listing) => Timing[]): Timing[][] =>
    all.map((listing) => (listing ? of(listing) : []));
  const hasThreads = listings.some(({ lanes = [] }) => lanes.length > 1);
  if (listings.every(({ wall }) => wall)) {
    const sums = listings.map(({ total }) => formatSeconds(total ?? 0)).join(", then ");
    return {
      timings: timings(({ wall }) => timing("Wall time", wall)),
      notes: hasThreads ? [`Functions' times add up all threads: ${sums}.`] : [],
    };
  }
  if (!hasThreads || !dependsOnThreads(listings)) return { timings: timings(totalOf), notes: [] };
  const note =
    "These profiles hold no wall time, and the sum of their threads and the busiest thread disagree on which is faster. Time the runs with whyslow scale.";
  return { timings: timings(() => []), notes: [note] };
}
