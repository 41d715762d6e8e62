/** The answer as files, at full precision. */
import { toCsv, toTsv } from "../../../document/delimited";
import type { Answer, Trio, Window } from "../answer";

const ROWS_AT_A_TIME = 500;

/** A row for each trio, with every statistic. */
export function answerTsv({ trios, derived }: Pick<Answer, "trios" | "derived">): string {
  const records = trios.map(({ P1, P2, P3, outgroup, sites, statistics, ...trio }) => {
    const { dXY, RNDmin, ...single } = statistics;
    const prefixed = (name: string, pairs: object): object =>
      Object.fromEntries(Object.entries(pairs).map(([pair, value]) => [`${name}_${pair}`, value]));
    return {
      P1,
      P2,
      P3,
      outgroup,
      derived: derived ?? null,
      sites,
      ...single,
      SE: trio.jackknife_D?.SE ?? null,
      Z: trio.Z,
      p: trio.p,
      SE_patterson: trio.jackknife_D_patterson?.SE ?? null,
      Z_patterson: trio.Z_patterson,
      p_patterson: trio.p_patterson,
      ...prefixed("dXY", dXY),
      ...prefixed("RNDmin", RNDmin),
    };
  });
  return toTsv([Object.keys(records[0]), ...records.map((record) => Object.values(record))]);
}

/** The ten columns of Dsuite Dtrios' tables, then two of ours. */
export function dsuiteTsv(trios: readonly Trio[]): string {
  const header = "P1 P2 P3 Dstatistic Z-score p-value f4-ratio BBAA ABBA BABA p-value-Holm sites";
  const rowOf = (trio: Trio): (string | number | null)[] => [
    trio.P1,
    trio.P2,
    trio.P3,
    trio.statistics.D_patterson,
    trio.Z_patterson,
    trio.p_patterson,
    trio.statistics.f4_ratio,
    trio.BBAA,
    trio.ABBA,
    trio.BABA,
    trio.p_patterson_adjusted ?? null,
    trio.sites,
  ];
  // The rows' cells would take ten times the memory of their text.
  const parts = [toTsv([header.split(" ")])];
  for (let from = 0; from < trios.length; from += ROWS_AT_A_TIME) {
    parts.push(toTsv(trios.slice(from, from + ROWS_AT_A_TIME).map(rowOf)));
  }
  return parts.join("");
}

const WINDOW_COLUMNS: Record<string, keyof Window> = {
  scaffold: "chrom",
  start: "start",
  end: "end",
  mid: "mid",
  sites: "sites_kept",
  sitesUsed: "sites",
  ABBA: "ABBA",
  BABA: "BABA",
  D: "D",
  fd: "fd",
  fdM: "fdM",
  df: "df",
  dxy_P1_P2: "dXY_P1_P2",
  dxy_P1_P3: "dXY_P1_P3",
  dxy_P2_P3: "dXY_P2_P3",
  thin: "thin",
};

/** The eleven columns of genomics_general's ABBABABAwindows.py, then ours, and last any `extra`. */
export function windowsCsv(trios: readonly Trio[], extra: readonly "D_patterson"[] = []): string {
  const rows = trios.flatMap(({ P1, P2, P3, windows = [] }) =>
    windows.map((window) => {
      const row = { ...window, thin: Number(window.thin) };
      const cell = (key: keyof Window): string | number | null => row[key] ?? null;
      return [...Object.values(WINDOW_COLUMNS).map(cell), P1, P2, P3, ...extra.map(cell)];
    }),
  );
  return toCsv([[...Object.keys(WINDOW_COLUMNS), "P1", "P2", "P3", ...extra], ...rows]);
}
