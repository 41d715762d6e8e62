/** Chooses and checks the width and step of windows. */
import { sum } from "../../../analysis/statistics";
import { formatCount } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import type { Windowing } from "../answer";
import { formatOption } from "../options";
import type { Options } from "../params";
import { contigRuns, type Loci } from "../sites/loci";
import type { SiteTable } from "../sites/site-table";

const WANTED = { windows: 400, sitesInEach: 250 };

const MAX_OVERLAP = 100;

export function checkWindowing({ width, step }: Windowing): void {
  if (step * MAX_OVERLAP >= width) return;
  const least = formatCount(Math.ceil(width / MAX_OVERLAP));
  throw new InputError(`With this window, the step must be at least ${least}.`);
}

/** Null where the user asked for none. */
export function windowingOf(options: Options): Windowing | null {
  const { window: width, step, windowUnit, minSites } = options;
  if (width === undefined) {
    if (step === undefined) return null;
    throw new InputError(`A step needs a window: set ${formatOption("window")} too.`);
  }
  const windowing = { width, step: step ?? width, unit: windowUnit, minSites };
  checkWindowing(windowing);
  return windowing;
}

export function sameWindowing(a: Windowing | undefined, b: Windowing | undefined): boolean {
  return (["width", "step", "unit", "minSites"] as const).every((key) => a?.[key] === b?.[key]);
}

/** The next of 1, 2, 5, 10, 20… */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

function basesSpanned(loci: Loci): number {
  const ends = new Map<string, number>();
  for (const { name, to } of contigRuns(loci))
    ends.set(name, Math.max(ends.get(name) ?? 0, loci.positions[to - 1]));
  return sum(ends.values());
}

/** Windows that suit a first look at the whole genome. */
export function overviewWindowing(
  { sites, loci }: SiteTable,
  { minSites, windowUnit }: Options,
): Windowing {
  const share = Math.min(1, Math.max(1 / WANTED.windows, WANTED.sitesInEach / sites));
  const unit = loci ? windowUnit : "sites";
  const width = roundUp(share * (loci && unit === "bases" ? basesSpanned(loci) : sites));
  return { width, step: width, unit, minSites };
}
