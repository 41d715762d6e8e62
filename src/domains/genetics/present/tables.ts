import { sum } from "../../../analysis/statistics";
import type { Section, Table } from "../../../document/model";
import { numeric, tableOf, text } from "../../../document/table";
import { formatCount, formatNames, formatP, formatValue } from "../../../report/format";
import type { Answer, Jackknife, Trio, Window } from "../answer";
import { differencesOf } from "../haplotypes/nearest";
import { ROLES } from "../populations/names";
import { listSkipped, SKIP_REASONS } from "../sites/skips";
import { byEvidence, membersOf } from "../trios/select";
import { DERIVED_MEANING, interpretAllTrios, interpretTrio } from "./interpretation";
import { cellOf, TRIO_COLUMNS } from "./trio-columns";

const MOST_LISTED_TRIOS = 40;
const ONE_RNDMIN = "RNDmin is computed only in a run on one trio, since it needs the haplotypes.";

const PAIRS = ["P1_P2", "P1_P3", "P1_O", "P2_P3", "P2_O", "P3_O"] as const;

function pairName(trio: Trio, pair: string): string {
  const names: Record<string, string> = { P1: trio.P1, P2: trio.P2, P3: trio.P3, O: trio.outgroup };
  return pair
    .split("_")
    .map((role) => names[role])
    .join(", ");
}

function describeError(jackknife: Jackknife | null): string {
  if (!jackknife) return "undefined";
  const { SE, Z, p } = jackknife;
  return `SE ${formatValue(SE)}${Z === null || p === null ? "" : `, Z ${Z.toFixed(2)}, p ${formatP(p)}`}`;
}

function statisticsTable(trio: Trio): Table {
  const { statistics: values } = trio;
  const rows: [string, number | null, string, string?][] = [
    ["Patterson's D", values.D_patterson, "positive", describeError(trio.jackknife_D_patterson)],
    ["fd", values.fd, "positive"],
    ["df", values.df, "positive"],
    ["D3", values.D3, "negative"],
    ["D+", values.Dplus, "positive"],
    ["fdM", values.fdM, "positive"],
    ["df, unsmoothed", values.df_unsmoothed, "positive"],
    ["Derived-only D", values.D, "positive", describeError(trio.jackknife_D)],
    ["f4-ratio", values.f4_ratio, "positive"],
  ];
  const caption = `(((${trio.P1}, ${trio.P2}), ${trio.P3}), ${trio.outgroup}) over ${formatCount(trio.sites)} sites`;
  return tableOf(caption, rows, [
    text("Statistic", ([name]) => name),
    numeric("Value", ([, value]) => formatValue(value)),
    text(`${trio.P2}–${trio.P3} gene flow makes it`, ([, , sign]) => sign),
    text("Jackknife, 20 blocks", ([, , , error]) => error ?? ""),
  ]);
}

function distancesTable(trio: Trio, withRndMin: boolean): Table {
  const rndMin: Record<string, number | null> = trio.statistics.RNDmin;
  const distances = PAIRS.map((pair) => [pair, trio.statistics.dXY[pair]] as const);
  const caption = `Distances: gene flow makes them smaller for ${pairName(trio, "P2_P3")}`;
  return tableOf(caption, distances, [
    text("Pair", ([pair]) => pairName(trio, pair)),
    numeric("dXY", ([, dXY]) => formatValue(dXY)),
    withRndMin && numeric("RNDmin", ([pair]) => (pair in rndMin ? formatValue(rndMin[pair]) : "")),
  ]);
}

const WINDOW_VALUES = ["fd", "fdM", "df", "dXY_P1_P3", "dXY_P2_P3"] as const;

function windowsTable({ P1, P2, P3, windows = [] }: Trio): Table {
  return tableOf(`Windows of ((${P1}, ${P2}), ${P3})`, windows, [
    text("Chromosome", ({ chrom }) => chrom),
    numeric("Start", ({ start }) => formatCount(start)),
    numeric("End", ({ end }) => formatCount(end)),
    numeric("Sites", ({ sites }) => formatCount(sites)),
    numeric("Patterson's D", ({ D_patterson: D }) => (D === undefined ? "" : formatValue(D))),
    ...WINDOW_VALUES.map((name) => numeric(name, (window: Window) => formatValue(window[name]))),
    text("Flag", ({ thin }) => (thin ? "thin" : "")),
  ]);
}

type CountRow = [item: string, count: number];

function fileRows({ counts }: Answer): CountRow[] {
  if (!("kept" in counts)) return [];
  const { kept, samples, called_alleles: called, alt_alleles: alt = 0 } = counts;
  const rows: CountRow[] = [
    ["Sites kept", kept],
    ["Samples", samples],
  ];
  return called === undefined ? rows : [...rows, ["Called alleles", called], ["ALT alleles", alt]];
}

/** The trio need not be the one that the answer counted. */
function trioRows(answer: Answer, trio: Trio): CountRow[] {
  const { counts, populations } = answer;
  const [first] = answer.trios;
  const sizes = new Map(populations?.map(({ name, samples }) => [name, samples]));
  const rows: CountRow[] = [["Sites used", trio.sites]];
  if ("sites_used" in counts && differencesOf(answer, membersOf(trio))) {
    rows.push(["…with ALT in half or more of the outgroup", counts.sites_flipped_by_outgroup]);
    for (const [role, name] of [...membersOf(first), first.outgroup].entries()) {
      sizes.set(name, counts.samples_per_population[ROLES[role]]);
    }
  }
  const known = [...membersOf(trio), trio.outgroup].filter((name) => sizes.has(name));
  const members = known.map((name): CountRow => [`…in ${name}`, sizes.get(name) ?? 0]);
  return [...rows, ["Samples", counts.samples], ...members];
}

function countsTable(answer: Answer, trio: Trio | undefined): Table {
  const { records, skipped } = answer.counts;
  const kept = records - sum(SKIP_REASONS.map((reason) => skipped[reason]));
  const reasons = listSkipped(skipped, kept - (trio?.sites ?? kept));
  const rows: CountRow[] = [
    ["Records", records],
    ...reasons.map(([why, count]): CountRow => [`Skipped: ${why}`, count]),
    ...(trio ? trioRows(answer, trio) : fileRows(answer)),
  ];
  return {
    caption: "What was counted",
    columns: [{ label: "Item" }, { label: "Count", numeric: true }],
    rows: rows.map(([item, count]) => [item, formatCount(count)]),
  };
}

function unmatchedNames({ popmap_notes: names }: Answer): string[] {
  const lists = {
    "Only in the genotype file": names?.in_file_not_in_popmap,
    "Only in the map": names?.in_popmap_not_in_file,
    "Marked xxx": names?.ignored_xxx,
  };
  return Object.entries(lists).flatMap(([where, list]) =>
    list?.length ? [`${where}: ${formatNames(list, 20)}.`] : [],
  );
}

function triosTable(trios: readonly Trio[]): Table {
  const cut = trios.length > MOST_LISTED_TRIOS;
  const which = cut ? `The ${MOST_LISTED_TRIOS} trios with the largest Z` : "Trios, by Z";
  return {
    caption: `${which}, with the outgroup ${trios[0].outgroup}`,
    columns: TRIO_COLUMNS.map(({ label, format }) => ({ label, numeric: format !== undefined })),
    rows: byEvidence(trios)
      .slice(0, MOST_LISTED_TRIOS)
      .map((trio) => TRIO_COLUMNS.map((column) => cellOf(trio, column))),
  };
}

export function hasManyTrios({ trios_tested: tested = 0 }: Answer): boolean {
  return tested > 1;
}

/** The answer as text and tables. With `shown`, for that trio instead of the answer's own. */
export function answerSection(answer: Answer, shown?: Trio): Section {
  const { trios, derived, sequence_length: length } = answer;
  const many = !shown && hasManyTrios(answer);
  const detailed = shown ? [shown] : many ? [] : trios;
  const compared = detailed.some((trio) => differencesOf(answer, membersOf(trio)));
  return {
    lead: many ? [interpretAllTrios(answer)] : detailed.flatMap(interpretTrio),
    tables: [
      ...(many ? [triosTable(trios)] : []),
      ...detailed.flatMap((trio) => [statisticsTable(trio), distancesTable(trio, compared)]),
      countsTable(answer, detailed[0]),
    ],
    notes: [
      ...(derived ? [`Derived allele: ${derived}; ${DERIVED_MEANING[derived]}.`] : []),
      ...(length && !many ? [`dXY is per base of a sequence of ${formatCount(length)}.`] : []),
      ...answer.notes,
      ...(derived && !compared ? [ONE_RNDMIN] : []),
      ...unmatchedNames(answer),
    ],
  };
}

export function windowTables({ trios }: Answer): Table[] {
  return trios.filter(({ windows }) => windows).map(windowsTable);
}
