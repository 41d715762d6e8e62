import type { Curve } from "../analysis/scaling";
import type { Figure } from "../analysis/verdict";
import { worthwhileCores } from "./worthwhile-cores";

export function coresFigure(curve: Curve | undefined): Figure | undefined {
  const workers = curve && worthwhileCores(curve)?.workers;
  if (!workers) return undefined;
  return { value: String(workers), label: `${workers === 1 ? "core" : "cores"} worth asking for` };
}
