/** Turns a finished scan into the answer. */
import { largest, sum } from "../../../analysis/statistics";
import type { Run } from "../../../engine/run";
import { fileError } from "../../../report/input-error";
import type { Params } from "../../../studies/introgression/params";
import type { GenotypeTasks } from "../tasks";
import type { Answer, Trio, Windowing } from "../answer";
import { lengthNotes, trioCounts, unmatchedNotes } from "./counts";
import { Explorer, type Genome } from "./explorer";
import { OUTGROUP } from "../populations/design";
import type { PartialDistances } from "../haplotypes/distances";
import { nearestHaplotypes, noNearest, reordered } from "../haplotypes/nearest";
import type { Totals } from "../scan/totals";
import { whyNoSites } from "../sites/skips";
import { MAX_WINDOWS } from "../windows/windows";
import type { Subject } from "./setup";
import { holm } from "../statistics/holm";
import { sumAllTrios } from "../trios/all-trios";
import { byEvidence, membersOf, trioFrom } from "../trios/trio";
import { SCAN_LABEL } from "../variants/catalogue";
import { NO_POSITIONS, overviewWindowing, windowingOf } from "../windows/windowing";

interface Scanned {
  totals: Totals;
  distances: PartialDistances[];
}

type Part = Pick<Answer, "counts" | "trios" | "trios_other_derived" | "notes">;

const ASSUMED_PHASE =
  "HDF5 does not record phase: RNDmin takes each sample's slots as haplotypes. If they are not, set phased to false.";

export function genomeOf({ design }: Subject, { contigLengths }: Totals, params: Params): Genome {
  const length = params.length ?? (sum(contigLengths.values()) || null);
  return { names: design.names, length, contigLengths };
}

function noSites({ data }: Subject, { skipped, kept }: Totals): Error {
  const why = whyNoSites({ ...skipped, population_uncalled: kept });
  return fileError(data.name, null, `no site can be used: ${why}`);
}

async function allTrios(
  run: Run<GenotypeTasks>,
  subject: Subject,
  totals: Totals,
  { names, length }: Genome,
): Promise<Part> {
  const { table, records, skipped, kept } = totals;
  const setting = { table, names, outgroup: OUTGROUP, byOutgroup: subject.derived === "outgroup" };
  const trios = await sumAllTrios(run, setting, (summed): Trio => {
    const four = [...summed.members, OUTGROUP].map((index) => names[index]);
    const { sums: _, ...trio } = trioFrom(four, summed, length);
    return trio;
  });
  if (trios.every(({ sites }) => sites === 0)) throw noSites(subject, totals);
  const counts = { records, samples: subject.data.samples.length, skipped, kept };
  return { counts, trios, notes: [] };
}

function oneTrio(
  subject: Subject,
  { totals, distances }: Scanned,
  {
    explorer,
    trio,
    params,
    forPage,
  }: { explorer: Explorer; trio: string[]; params: Params; forPage: boolean },
): Part {
  const { data, design, derived } = subject;
  const sites = explorer.sitesOf(trio);
  const nearest = params.phased
    ? nearestHaplotypes(distances, design.names, params.maxPairs)
    : noNearest("RNDmin was skipped: the genotypes were declared unphased.");
  const differences = reordered(nearest.differences, sites.populations);
  const assumedPhase =
    data.files[0].format === "hdf5" && Object.values(differences).some((each) => each !== null);
  const other = derived === "outgroup" ? "as-given" : "outgroup";
  return {
    counts: trioCounts(subject, totals, sites, differences),
    trios: [explorer.trio({ trio, derived, differences })],
    ...(forPage &&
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

/** The page always gets windows, but for one trio only: it can work out the others itself. */
function addWindows(
  part: Part,
  explorer: Explorer,
  { derived }: Subject,
  windowing: Windowing,
  forPage: boolean,
): void {
  const trios = forPage ? byEvidence(part.trios).slice(0, 1) : part.trios;
  const mostWindows = MAX_WINDOWS / trios.length;
  for (const trio of trios) {
    Object.assign(
      trio,
      explorer.windows({ trio: membersOf(trio), derived, windowing, mostWindows }),
    );
  }
}

export async function summarise(
  run: Run<GenotypeTasks>,
  subject: Subject,
  scanned: Scanned,
  params: Params,
  forPage: boolean,
): Promise<Answer> {
  const { data, design, derived, mapNotes } = subject;
  const { totals } = scanned;
  if ((design.trios === 1 ? totals.used : totals.kept) === 0) throw noSites(subject, totals);
  const genome = genomeOf(subject, totals, params);
  const explorer = new Explorer(totals.table, genome);
  const locally = <T>(name: string, work: () => T): T =>
    run.pool.locally(SCAN_LABEL, (tracer) => tracer.span(name, work));

  const all = design.named ? null : await allTrios(run, subject, totals, genome);
  const trio = all ? membersOf(all.trios[0]) : design.names.slice(0, 3);
  const part =
    all && design.trios > 1
      ? all
      : locally("sums and jackknife", () =>
          oneTrio(subject, scanned, { explorer, trio, params, forPage }),
        );

  const asked = windowingOf(params);
  const unplaced = asked?.unit === "bases" && !data.hasPositions;
  const overview = forPage ? overviewWindowing(totals.table, params) : null;
  const windowing = (unplaced ? null : asked) ?? overview;
  if (windowing) locally("windows", () => addWindows(part, explorer, subject, windowing, forPage));

  const { trios_other_derived: others } = part;
  return {
    counts: part.counts,
    derived,
    sequence_length: genome.length,
    populations: design.names.map((name, index) => ({
      name,
      samples: design.members[index].length,
    })),
    trios_tested: design.trios,
    trios: withAdjustedP(part.trios),
    ...(others && { trios_other_derived: withAdjustedP(others) }),
    ...(windowing && { windowing }),
    notes: [
      ...unmatchedNotes(mapNotes),
      ...subject.notes,
      ...totals.notes,
      ...part.notes,
      ...(unplaced ? [NO_POSITIONS] : []),
      ...lengthNotes(genome.length, totals.records, largest(part.trios.map(({ sites }) => sites))),
    ],
    popmap_notes: mapNotes,
  };
}
