import {
  companionOf,
  formatOf,
  hasManyReplicates,
  holdsAlleles,
} from "../../domains/genetics/detect";
import type { Recognise } from "../runner";

/** A line of numbers alone, with decimals, names no sample. */
const ROW_OF_DECIMALS = /^(?=.*\d(\.\d|,\d+;))[\d \t,;.e+-]+$/im;

export const recognise: Recognise = (file) => {
  const companion = companionOf(file);
  if (companion) return { role: companion, confidence: "certain", many: true };
  const format = formatOf(file);
  if (format) {
    // Digits alone could be numbers for another study.
    const digits = format === "csv" || format === "npy";
    const unsure = digits
      ? !holdsAlleles(file, format)
      : format === "hdf5" || (format === "ms" && hasManyReplicates(file.text));
    const confidence = unsure ? "possible" : digits ? "likely" : "certain";
    return { role: "genotypes", confidence, many: true };
  }
  if (file.kind !== "text" || ROW_OF_DECIMALS.test(file.text.slice(0, 2000))) return null;
  const pairs = file.text
    .split(/[\r\n]+/, 20)
    .filter((line) => /^(?!\d{4}-\d\d-)[^\s,;]+[\s,;]+[^\s\d,;.+-]\S*\s*$/.test(line));
  return { role: "population map", confidence: pairs.length >= 4 ? "likely" : "possible" };
};
