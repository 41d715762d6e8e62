/** Every cause's detector but that of `hot-line`, which takes what these leave. */
import type { Detector } from "./detector";
import { detectExplicitInverse } from "./explicit-inverse/detect";
import { detectMemoryOrder } from "./memory-order/detect";
import { detectNoBlas } from "./no-blas/detect";
import { detectPythonLoops } from "./python-loop/detect";
import { detectTemporaries } from "./temporaries/detect";
import { detectTinyOps } from "./tiny-ops/detect";

export const DETECTORS: Detector[] = [
  detectPythonLoops,
  detectMemoryOrder,
  detectTinyOps,
  detectTemporaries,
  detectNoBlas,
  detectExplicitInverse,
];
