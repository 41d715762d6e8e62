import { formatParameter } from "../../report/format";
import type { Derived, Windowing } from "./answer";

export interface Options {
  /** P1, P2 and P3. Without it, every trio is tested. */
  trio?: string[];
  outgroup?: string;
  derived?: Derived;
  /** Bases of sequence, variable or not, for dXY. */
  length?: number;
  window?: number;
  step?: number;
  windowUnit: Windowing["unit"];
  /** A window with fewer used sites is flagged as thin. */
  minSites: number;
  /** Of a 0/1 matrix. */
  orientation?: "sites-by-haplotypes" | "haplotypes-by-sites";
  /** The path of a 0/1 matrix in an HDF5 file. */
  dataset?: string;
  filter: "apply" | "ignore";
  phased: boolean;
  /** Of haplotypes, above which RNDmin is skipped. */
  maxPairs: number;
}

/** For the options that messages name. A form must use the same words. */
export const OPTION_TITLES = {
  window: "Window",
  windowUnit: "Window unit",
  orientation: "Matrix",
  dataset: "Dataset",
  filter: "FILTER column",
  phased: "Phased",
  maxPairs: "Most pairs",
} satisfies Partial<Record<keyof Options, string>>;

export function formatOption(name: keyof typeof OPTION_TITLES, value?: string): string {
  return formatParameter(OPTION_TITLES[name], name, value);
}
