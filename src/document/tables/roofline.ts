import {
  formatBandwidth,
  formatFlops,
  formatIntensity,
  type Ceiling,
  type RooflinePoint,
} from "../../analysis/roofline";
import { formatPercent } from "../../report/format";
import type { Table } from "../model";

export const CEILINGS_NOTE =
  "The arithmetic ceilings are those of WebAssembly: 128-bit vectors, with no fused multiply-add. A native library with AVX2 or AVX-512 can pass them, but not the memory's. Work that fits in the cache can pass that too.";

const numeric = (labels: string[]): Table["columns"] =>
  labels.map((label) => ({ label, numeric: true }));

export function ceilingsTable(ceilings: readonly Ceiling[]): Table {
  return {
    caption: "This machine's measured ceilings",
    columns: numeric(["Workers", "float32", "float64", "Memory"]),
    rows: ceilings.map(({ workers, float32, float64, bandwidth }) => [
      String(workers),
      formatFlops(float32),
      formatFlops(float64),
      formatBandwidth(bandwidth),
    ]),
  };
}

export function rooflineTable(points: readonly RooflinePoint[]): Table {
  return {
    caption: "Variants against the ceilings",
    columns: [
      { label: "Variant" },
      ...numeric(["FLOP a byte", "Rate", "Of its ceiling"]),
      { label: "Ceiling" },
    ],
    rows: points.map(({ variant, intensity, rate, roof }) => [
      variant.label,
      formatIntensity(intensity),
      formatFlops(rate.value),
      roof ? formatPercent(roof.share) : "",
      roof?.limit ?? "not measured",
    ]),
  };
}
