import { formatCount, formatNames, formatP, formatValue } from "../../report/format";
import type { Section, Table } from "../../report/table";
import type { Answer, Jackknife, Trio } from "./answer";
import { DERIVED_MEANING, meaningOf } from "./meaning";
import { ROLES } from "./populations/quartet";
import { listSkipped } from "./skips";
import { cellOf, meaningOfAll, TRIO_COLUMNS } from "./trios/table";
import { byEvidence } from "./trios/trio";

const MOST_LISTED_TRIOS = 40;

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
    ["D", values.D, "positive", describeError(trio.jackknife_D)],
    ["fd", values.fd, "positive"],
    ["df", values.df, "positive"],
    ["D3", values.D3, "negative"],
    ["D+", values.Dplus, "positive"],
    ["fdM", values.fdM, "positive"],
    ["df, unsmoothed", values.df_unsmoothed, "positive"],
    ["Patterson's D", values.D_patterson, "positive", describeError(trio.jackknife_D_patterson)],
    ["f4-ratio", values.f4_ratio, "positive"],
  ];
  return {
    caption: `(((${trio.P1}, ${trio.P2}), ${trio.P3}), ${trio.outgroup}) over ${formatCount(trio.sites)} sites`,
    columns: [
      { label: "Statistic" },
      { label: "Value", numeric: true },
      { label: `${trio.P2}–${trio.P3} gene flow makes it` },
      { label: "Jackknife, 20 blocks" },
    ],
    rows: rows.map(([name, value, sign, error]) => [name, formatValue(value), sign, error ?? ""]),
  };
}

function distancesTable(trio: Trio): Table {
  const rndMin: Record<string, number | null | undefined> = trio.statistics.RNDmin;
  return {
    caption: `Distances: gene flow makes them smaller for ${pairName(trio, "P2_P3")}`,
    columns: [
      { label: "Pair" },
      { label: "dXY", numeric: true },
      { label: "RNDmin", numeric: true },
    ],
    rows: Object.entries(trio.statistics.dXY).map(([pair, dXY]) => [
      pairName(trio, pair),
      formatValue(dXY),
      rndMin[pair] === undefined ? "" : formatValue(rndMin[pair]),
    ]),
  };
}

const WINDOW_VALUES = ["D", "fd", "fdM", "df", "dXY_P1_P3", "dXY_P2_P3"] as const;

function windowsTable({ P1, P2, P3, windows = [] }: Trio): Table {
  const numeric = ["Start", "End", "Sites", ...WINDOW_VALUES].map((label) => ({
    label,
    numeric: true,
  }));
  return {
    caption: `Windows of ((${P1}, ${P2}), ${P3})`,
    columns: [{ label: "Chromosome" }, ...numeric, { label: "Flag" }],
    rows: windows.map((window) => [
      window.chrom,
      ...[window.start, window.end, window.sites].map(formatCount),
      ...WINDOW_VALUES.map((name) => formatValue(window[name])),
      window.thin ? "thin" : "",
    ]),
  };
}

function countsTable({ counts, trios }: Answer): Table {
  const rows: [string, number][] = [
    ["Records", counts.records],
    ...listSkipped(counts.skipped).map(([why, count]): [string, number] => [
      `Skipped: ${why}`,
      count,
    ]),
  ];
  if ("kept" in counts) {
    rows.push(["Sites kept", counts.kept], ["Samples", counts.samples]);
    const { called_alleles: called, alt_alleles: alt = 0 } = counts;
    if (called !== undefined) rows.push(["Called alleles", called], ["ALT alleles", alt]);
  } else {
    const [{ P1, P2, P3, outgroup }] = trios;
    rows.push(["Sites used", counts.sites_used]);
    rows.push(["…with ALT in half or more of the outgroup", counts.sites_flipped_by_outgroup]);
    rows.push(["Samples", counts.samples]);
    for (const [index, name] of [P1, P2, P3, outgroup].entries()) {
      rows.push([`…in ${name}`, counts.samples_per_population[ROLES[index]]]);
    }
  }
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
    caption: `${which}, with the outgroup ${trios[0].outgroup} and Patterson's D`,
    columns: TRIO_COLUMNS.map(({ label, format }) => ({ label, numeric: format !== undefined })),
    rows: byEvidence(trios)
      .slice(0, MOST_LISTED_TRIOS)
      .map((trio) => TRIO_COLUMNS.map((column) => cellOf(trio, column))),
  };
}

export function testsMany({ trios_tested: tested = 0 }: Answer): boolean {
  return tested > 1;
}

/** With `shown`, it is about that trio, whichever the answer is about. */
export function answerSection(answer: Answer, shown?: Trio): Section {
  const { trios, derived } = answer;
  const many = !shown && testsMany(answer);
  const detailed = shown ? [shown] : many ? [] : trios;
  return {
    lead: many ? [meaningOfAll(answer)] : detailed.map(meaningOf),
    tables: [
      ...(many ? [triosTable(trios)] : []),
      ...detailed.flatMap((trio) => [statisticsTable(trio), distancesTable(trio)]),
      countsTable(answer),
    ],
    notes: [
      ...(derived ? [`Derived allele: ${derived}; ${DERIVED_MEANING[derived]}.`] : []),
      ...answer.notes,
      ...unmatchedNames(answer),
    ],
  };
}

export function windowTables({ trios }: Answer): Table[] {
  return trios.filter(({ windows }) => windows).map(windowsTable);
}
