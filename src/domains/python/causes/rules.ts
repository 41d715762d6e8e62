/** Every cause's rule. detectors.ts has the other halves. */
import type { Cause } from "./cause";
import { explicitInverse } from "./explicit-inverse/rule";
import { growingArray } from "./growing-array/rule";
import { hotLine } from "./hot-line/rule";
import { linearSearch } from "./linear-search/rule";
import { memoryOrder } from "./memory-order/rule";
import { noBlas } from "./no-blas/rule";
import { pythonLoop } from "./python-loop/rule";
import { repeatedRead } from "./repeated-read/rule";
import { repeatedWork } from "./repeated-work/rule";
import { slowParse } from "./slow-parse/rule";
import { sparseFormat } from "./sparse-format/rule";
import { temporaries } from "./temporaries/rule";
import { tinyCalls } from "./tiny-calls/rule";
import { tinyOps } from "./tiny-ops/rule";
import { gil } from "./gil/rule";
import { hdf5Lookups } from "./hdf5-lookups/rule";
import { hdf5Reads } from "./hdf5-reads/rule";
import { jitCompile } from "./jit-compile/rule";
import { oversubscribed } from "./oversubscribed/rule";
import { pickling } from "./pickling/rule";
import { singleThreaded } from "./single-threaded/rule";

export const CAUSES: Cause[] = [
  pythonLoop,
  memoryOrder,
  growingArray,
  linearSearch,
  repeatedRead,
  repeatedWork,
  tinyOps,
  temporaries,
  noBlas,
  explicitInverse,
  hotLine,
  gil,
  hdf5Lookups,
  hdf5Reads,
  jitCompile,
  oversubscribed,
  pickling,
  singleThreaded,
  sparseFormat,
  slowParse,
  tinyCalls,
];
