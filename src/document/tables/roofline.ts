import {
  formatBandwidth,
  formatFlops,
  formatIntensity,
  type Ceiling,
  type RooflinePoint,
} from "../../analysis/roofline";
import { formatPercent } from "../../report/format";
import type { Table } from "../model";
import { numeric, tableOf, text } from "../table";

export const CEILINGS_NOTE =
  "The arithmetic ceilings are those of WebAssembly: 128-bit vectors, with no fused multiply-add. A native library with AVX2 or AVX-512 can pass them, but not the memory's. Work that fits in the cache can pass that too.";

export function ceilingsTable(ceilings: readonly Ceiling[]): Table {
  return tableOf("This machine's measured ceilings", ceilings, [
    numeric("Workers", ({ workers }) => String(workers)),
    numeric("float32", ({ float32 }) => formatFlops(float32)),
    numeric("float64", ({ float64 }) => formatFlops(float64)),
    numeric("Memory", ({ bandwidth }) => formatBandwidth(bandwidth)),
  ]);
}

export function rooflineTable(points: readonly RooflinePoint[]): Table {
  return tableOf("Variants against the ceilings", points, [
    text("Variant", ({ variant }) => variant.label),
    numeric("FLOP a byte", ({ intensity }) => formatIntensity(intensity)),
    numeric("Rate", ({ rate }) => formatFlops(rate.value)),
    numeric("Of its ceiling", ({ roof }) => (roof ? formatPercent(roof.share) : "")),
    text("Ceiling", ({ roof }) => roof?.limit ?? "not measured"),
  ]);
}
