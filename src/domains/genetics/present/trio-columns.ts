/** The table of many trios, for the page and the terminal alike. */
import { formatCount, formatP, formatValue } from "../../../report/format";
import type { Trio } from "../answer";
import { compareNames } from "../populations/names";

interface TrioColumn {
  id: string;
  label: string;
  value(trio: Trio): string | number | null;
  format?(value: number): string;
  /** The order in which it is sorted at first. */
  largestFirst?: boolean;
}

const AMOUNT = { format: formatValue, largestFirst: true };

const probability = (p: number): string => formatP(p).replace("= ", "");

/** As in Dsuite, D is Patterson's, which does not depend on which allele is derived. */
export const TRIO_COLUMNS: TrioColumn[] = [
  { id: "P1", label: "P1", value: ({ P1 }) => P1 },
  { id: "P2", label: "P2", value: ({ P2 }) => P2 },
  { id: "P3", label: "P3", value: ({ P3 }) => P3 },
  { id: "D", label: "Patterson's D", value: ({ statistics }) => statistics.D_patterson, ...AMOUNT },
  {
    id: "Z",
    label: "Z",
    value: (trio) => trio.Z_patterson,
    ...AMOUNT,
    format: (Z) => Z.toFixed(2),
  },
  { id: "p", label: "p", value: (trio) => trio.p_patterson, format: probability },
  {
    id: "holm",
    label: "Adjusted p",
    value: (trio) => trio.p_patterson_adjusted ?? null,
    format: probability,
  },
  { id: "f4", label: "f4-ratio", value: ({ statistics }) => statistics.f4_ratio, ...AMOUNT },
  { id: "BBAA", label: "BBAA", value: ({ BBAA }) => BBAA, ...AMOUNT },
  { id: "ABBA", label: "ABBA", value: ({ ABBA }) => ABBA, ...AMOUNT },
  { id: "BABA", label: "BABA", value: ({ BABA }) => BABA, ...AMOUNT },
  { id: "sites", label: "Sites", value: ({ sites }) => sites, ...AMOUNT, format: formatCount },
];

export function cellOf(trio: Trio, { value, format }: TrioColumn): string {
  const cell = value(trio);
  return typeof cell === "number" && format ? format(cell) : String(cell ?? "undefined");
}

/** Undefined values come last, whichever the direction. */
export function sortTrios(
  trios: readonly Trio[],
  { value }: TrioColumn,
  descending: boolean,
): Trio[] {
  return trios.toSorted((first, second) => {
    const [a, b] = [value(first), value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" ? a - Number(b) : compareNames(a, String(b));
    return descending ? -order : order;
  });
}
