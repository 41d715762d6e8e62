import type { Curve } from "../analysis/scaling";
import type { Figure } from "../analysis/verdict";
import { worthwhileCores } from "./worthwhile-cores";

export function coresFigure(curve: Curve | undefined): Figure | undefined {
  const workers = curve && worthwhileCores(curve)?.workers;
  if (!workers) return undefined;
  const unit = curve.external ? curve.unit : "core";
  return { value: String(workers), label: `${unit}${workers === 1 ? "" : "s"} worth asking for` };
}
