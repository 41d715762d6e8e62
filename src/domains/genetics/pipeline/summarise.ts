/** Turns a finished scan into the answer. */
import { largest, sum } from "../../../analysis/statistics";
import type { Run } from "../../../engine/run";
import { fileError } from "../../../report/input-error";
import type { Answer, Trio, Windowing } from "../answer";
import { nearestHaplotypes, NO_DIFFERENCES, reordered } from "../haplotypes/nearest";
import { formatOption } from "../options";
import { OUTGROUP } from "../populations/design";
import { SCAN_LABEL } from "../scan/frames";
import { Scan } from "../scan/scan";
import type { Totals } from "../scan/totals";
import { holm } from "../statistics/holm";
import { trioFrom } from "../statistics/trio";
import type { GenotypeTasks } from "../tasks";
import { sumAllTrios } from "../trios/all-trios";
import { byEvidence, membersOf } from "../trios/select";
import { overviewWindowing } from "../windows/windowing";
import { MAX_WINDOWS } from "../windows/windows";
import { lengthNotes, trioCounts, unmatchedNotes, whyNoSites } from "./counts";
import { Explorer, type Genome, type StoredCounts } from "./explorer";
import type { Setup } from "./setup";

type Part = Pick<Answer, "counts" | "trios" | "trios_other_derived" | "notes">;

const UNPHASED = {
  differences: NO_DIFFERENCES,
  notes: ["RNDmin was skipped: the genotypes were declared unphased."],
};
const ASSUMED_PHASE = `HDF5 does not record phase: RNDmin takes each sample's slots as haplotypes. If they are not, set ${formatOption("phased", "false")}.`;
const NO_POSITIONS = `There are no windows by bases, since the file gives no positions. Set ${formatOption("windowUnit", "sites")}, or add a .bim or .snp with the file's name.`;

function genomeOf({ design, options }: Setup, { contigLengths }: Totals): Genome {
  const length = options.length ?? (sum(contigLengths.values()) || null);
  return { names: design.names, length, contigLengths };
}

/** For an `Explorer`, which answers for other trios and windows. */
export function storeCounts(setup: Setup, { totals }: Scan): StoredCounts {
  const hasReference = setup.data.alleleOne !== "arbitrary";
  return { ...genomeOf(setup, totals), table: totals.table.store(), hasReference };
}

function noSites({ data }: Setup, { skipped, kept }: Totals): Error {
  return fileError(data.name, null, `no site can be used: ${whyNoSites(skipped, kept)}`);
}

async function allTrios(run: Run<GenotypeTasks>, setup: Setup, totals: Totals): Promise<Part> {
  const { names, length } = genomeOf(setup, totals);
  const { table, records, skipped, kept } = totals;
  const source = { table, names, outgroup: OUTGROUP, byOutgroup: setup.derived === "outgroup" };
  const trios = await sumAllTrios(run, source, (summed): Trio => {
    const four = [...summed.members, OUTGROUP].map((index) => names[index]);
    const { sums: _, ...trio } = trioFrom(four, summed, length);
    return trio;
  });
  if (trios.every(({ sites }) => sites === 0)) throw noSites(setup, totals);
  const counts = { records, samples: setup.data.samples.length, skipped, kept };
  return { counts, trios, notes: [] };
}

function oneTrio(setup: Setup, scan: Scan, explorer: Explorer, trio: string[]): Part {
  const { data, design, derived, options, interactive } = setup;
  const sites = explorer.sitesOf(trio);
  const nearest = options.phased
    ? nearestHaplotypes(scan.distances, design.names, options.maxPairs)
    : UNPHASED;
  const differences = reordered(nearest.differences, sites.populations);
  const assumedPhase =
    data.files[0].format === "hdf5" && Object.values(differences).some((each) => each !== null);
  const other = derived === "outgroup" ? "as-given" : "outgroup";
  return {
    counts: trioCounts(setup, scan.totals, sites, differences),
    trios: [explorer.trio({ trio, derived, differences })],
    ...(interactive &&
      data.alleleOne !== "arbitrary" && {
        trios_other_derived: [explorer.trio({ trio, derived: other, differences })],
      }),
    notes: [...nearest.notes, ...(assumedPhase ? [ASSUMED_PHASE] : [])],
  };
}

function withAdjustedP(trios: readonly Trio[]): Trio[] {
  const ofD = holm(trios.map(({ p }) => p));
  const ofPatterson = holm(trios.map(({ p_patterson }) => p_patterson));
  return trios.map((trio, index) =>
    Object.assign(trio, { p_adjusted: ofD[index], p_patterson_adjusted: ofPatterson[index] }),
  );
}

/** An interactive analysis gets windows for one trio only: an `Explorer` gives the others'. */
function addWindows(all: Trio[], explorer: Explorer, setup: Setup, windowing: Windowing): void {
  const { derived, interactive } = setup;
  const trios = interactive ? byEvidence(all).slice(0, 1) : all;
  const mostWindows = MAX_WINDOWS / trios.length;
  for (const trio of trios) {
    trio.windows = explorer.windows({ trio: membersOf(trio), derived, mostWindows }, windowing);
  }
}

export async function summarise(
  run: Run<GenotypeTasks>,
  setup: Setup,
  scan: Scan,
): Promise<Answer> {
  const { data, design, derived, mapNotes, options, interactive, windowing: asked } = setup;
  const { totals } = scan;
  if ((design.trios === 1 ? totals.used : totals.kept) === 0) throw noSites(setup, totals);
  const genome = genomeOf(setup, totals);
  const explorer = new Explorer(totals.table, genome);
  const locally = <T>(name: string, work: () => T): T =>
    run.pool.locally(SCAN_LABEL, (tracer) => tracer.span(name, work));

  const all = design.named ? null : await allTrios(run, setup, totals);
  const trio = all ? membersOf(all.trios[0]) : design.names.slice(0, 3);
  const part =
    all && design.trios > 1
      ? all
      : locally("sums and jackknife", () => oneTrio(setup, scan, explorer, trio));

  const unplaced = asked?.unit === "bases" && !data.hasPositions;
  const overview = interactive ? overviewWindowing(totals.table, options) : null;
  const windowing = (unplaced ? null : asked) ?? overview;
  if (windowing) locally("windows", () => addWindows(part.trios, explorer, setup, windowing));

  const { names, members } = design;
  const { trios_other_derived: others } = part;
  return {
    counts: part.counts,
    derived,
    sequence_length: genome.length,
    populations: names.map((name, index) => ({ name, samples: members[index].length })),
    trios_tested: design.trios,
    trios: withAdjustedP(part.trios),
    ...(others && { trios_other_derived: withAdjustedP(others) }),
    ...(windowing && { windowing }),
    notes: [
      ...unmatchedNotes(mapNotes),
      ...setup.notes,
      ...totals.notes,
      ...part.notes,
      ...(unplaced ? [NO_POSITIONS] : []),
      ...lengthNotes(genome.length, totals.records, largest(part.trios.map(({ sites }) => sites))),
    ],
    popmap_notes: mapNotes,
  };
}
