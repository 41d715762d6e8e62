/** Turns a finished scan into the answer. */
import { largest } from "../../../analysis/statistics";
import type { Run } from "../../../engine/run";
import { plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Answer, Trio } from "../answer";
import { nearestHaplotypes, NO_DIFFERENCES, reordered } from "../haplotypes/nearest";
import { formatOption } from "../options";
import { OUTGROUP } from "../populations/design";
import { outsiderOf } from "../populations/tree";
import { SCAN_LABEL } from "../scan/frames";
import { Scan } from "../scan/scan";
import type { Totals } from "../scan/totals";
import { setAsideNotes } from "../sites/set-aside";
import { holm } from "../statistics/holm";
import type { GenotypeTasks } from "../tasks";
import { sumAllTrios } from "../trios/all-trios";
import { everyTrio } from "../trios/order";
import { byEvidence, membersOf } from "../trios/select";
import { TrioTable } from "../trios/trio-table";
import { addAllWindows } from "../windows/all-windows";
import { overviewWindowing } from "../windows/windowing";
import { trioCounts, unmatchedNotes, whyNoSites } from "./counts";
import { divergenceNotes, divergenceOf } from "./divergence";
import { Explorer, type Genome, type StoredCounts } from "./explorer";
import type { Setup } from "./setup";

type Part = Pick<Answer, "counts" | "trios" | "trios_other_derived" | "notes">;

const UNPHASED = {
  differences: NO_DIFFERENCES,
  notes: ["RNDmin was skipped: the genotypes were declared unphased."],
};
const ASSUMED_PHASE = `HDF5 does not record phase: RNDmin takes each sample's slots as haplotypes. If they are not, set ${formatOption("phased", "false")}.`;
const NO_POSITIONS = `There are no windows by bases, since the file gives no positions. Set ${formatOption("windowUnit", "sites")}, or add a .bim or .snp with the file's name.`;

function genomeOf({ design, options }: Setup, { totals }: Scan): Genome {
  const { contigLengths } = totals;
  return { names: design.names, contigLengths, ...divergenceOf(totals, options) };
}

/** For an `Explorer`, which answers for other trios and windows. */
export function storeCounts(setup: Setup, scan: Scan): StoredCounts {
  const hasReference = setup.data.alleleOne !== "arbitrary";
  return { ...genomeOf(setup, scan), table: scan.totals.table.store(), hasReference };
}

function noSites({ data }: Setup, { skipped, kept }: Totals): Error {
  return fileError(data.name, null, `no site can be used: ${whyNoSites(skipped, kept)}`);
}

async function allTrios(
  run: Run<GenotypeTasks>,
  setup: Setup,
  totals: Totals,
  genome: Genome,
): Promise<Part> {
  const { table, records, skipped, kept } = totals;
  const { names } = genome;
  const byOutgroup = setup.derived === "outgroup";
  const source = { table, names, outgroup: OUTGROUP, byOutgroup, kinship: setup.kinship };
  const rows = new TrioTable(genome, setup.design.trios);
  const trios = await sumAllTrios(run, source, (summed): Trio => {
    const row = rows.add(summed);
    // A Report passes between threads.
    return setup.interactive ? row.toJSON() : row;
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

function treeNotes({ kinship, design }: Setup): string[] {
  if (!kinship) return [];
  const trios = everyTrio(design.names, OUTGROUP);
  const open = trios.filter((trio) => outsiderOf(trio, kinship) === null).length;
  const rest =
    open > 0 ? ` It leaves ${plural(open, "trio")} open, which the patterns arrange.` : "";
  return [`P1 and P2 are sisters in the given tree, in the order that makes D positive.${rest}`];
}

function withAdjustedP(trios: readonly Trio[]): Trio[] {
  const ofD = holm(trios.map(({ p }) => p));
  const ofPatterson = holm(trios.map(({ p_patterson }) => p_patterson));
  return trios.map((trio, index) =>
    Object.assign(trio, { p_adjusted: ofD[index], p_patterson_adjusted: ofPatterson[index] }),
  );
}

export async function summarise(
  run: Run<GenotypeTasks>,
  setup: Setup,
  scan: Scan,
): Promise<Answer> {
  const { data, design, derived, mapNotes, options, interactive, windowing: asked } = setup;
  const { totals } = scan;
  if ((design.trios === 1 ? totals.used : totals.kept) === 0) throw noSites(setup, totals);
  const genome = genomeOf(setup, scan);
  const explorer = new Explorer(totals.table, genome);
  const locally = <T>(name: string, work: () => T): T =>
    run.pool.locally(SCAN_LABEL, (tracer) => tracer.span(name, work));

  const all = design.named ? null : await allTrios(run, setup, totals, genome);
  const trio = all ? membersOf(all.trios[0]) : design.names.slice(0, 3);
  const part =
    all && design.trios > 1
      ? all
      : locally("sums and jackknife", () => oneTrio(setup, scan, explorer, trio));

  const unplaced = asked?.unit === "bases" && !data.hasPositions;
  const overview = interactive ? overviewWindowing(totals.table, options) : null;
  const windowing = (unplaced ? null : asked) ?? overview;
  if (windowing && !interactive && design.trios > 1) {
    await addAllWindows(run, { table: totals.table, genome }, part.trios, { derived, windowing });
  } else if (windowing) {
    // In the page, an `Explorer` gives the other trios' windows when they are asked for.
    const [best] = byEvidence(part.trios);
    const query = { trio: membersOf(best), derived };
    best.windows = locally("windows", () => explorer.windows(query, windowing));
  }

  const mostSites = largest(part.trios.map(({ sites }) => sites));
  const { names, members } = design;
  const { trios_other_derived: others } = part;
  return {
    counts: part.counts,
    set_aside: totals.setAside,
    derived,
    dxy: genome.pairs ? "called-pairs" : "length",
    sequence_length: genome.length,
    populations: names.map((name, index) => ({ name, samples: members[index].length })),
    sample_named: setup.sampleNamed,
    trios_tested: design.trios,
    trios: withAdjustedP(part.trios),
    ...(others && { trios_other_derived: withAdjustedP(others) }),
    ...(windowing && { windowing }),
    notes: [
      ...unmatchedNotes(mapNotes),
      ...setup.notes,
      ...treeNotes(setup),
      ...setAsideNotes(totals.setAside),
      ...totals.notes,
      ...part.notes,
      ...(unplaced ? [NO_POSITIONS] : []),
      ...divergenceNotes(genome, totals, { sites: mostSites, windowing, options }),
    ],
    popmap_notes: mapNotes,
  };
}
