/** Every cause's detector but that of `hot-line`, which takes what these leave. */
import type { Detector } from "./detector";
import { detectExplicitInverse } from "./explicit-inverse/detect";
import { detectGrowingArray } from "./growing-array/detect";
import { detectLinearSearch } from "./linear-search/detect";
import { detectMemoryOrder } from "./memory-order/detect";
import { detectNoBlas } from "./no-blas/detect";
import { detectPythonLoops } from "./python-loop/detect";
import { detectRepeatedRead } from "./repeated-read/detect";
import { detectRepeatedWork } from "./repeated-work/detect";
import { detectSlowParse } from "./slow-parse/detect";
import { detectSparseFormat } from "./sparse-format/detect";
import { detectTemporaries } from "./temporaries/detect";
import { detectTinyCalls } from "./tiny-calls/detect";
import { detectTinyOps } from "./tiny-ops/detect";
import { detectGil } from "./gil/detect";
import { detectHdf5Lookups } from "./hdf5-lookups/detect";
import { detectHdf5Reads } from "./hdf5-reads/detect";
import { detectJitCompile } from "./jit-compile/detect";
import { detectOversubscribed } from "./oversubscribed/detect";
import { detectPickling } from "./pickling/detect";
import { detectSingleThreaded } from "./single-threaded/detect";

export const DETECTORS: Detector[] = [
  detectPythonLoops,
  detectMemoryOrder,
  detectGrowingArray,
  detectLinearSearch,
  detectRepeatedRead,
  detectRepeatedWork,
  detectTinyOps,
  detectTemporaries,
  detectNoBlas,
  detectExplicitInverse,
  detectGil,
  detectHdf5Lookups,
  detectHdf5Reads,
  detectJitCompile,
  detectOversubscribed,
  detectPickling,
  detectSingleThreaded,
  detectSparseFormat,
  detectSlowParse,
  detectTinyCalls,
];
