/** Every cause's rule. detectors.ts has the other halves. */
import type { Cause } from "./cause";
import { explicitInverse } from "./explicit-inverse/rule";
import { hotLine } from "./hot-line/rule";
import { memoryOrder } from "./memory-order/rule";
import { noBlas } from "./no-blas/rule";
import { pythonLoop } from "./python-loop/rule";
import { temporaries } from "./temporaries/rule";
import { tinyOps } from "./tiny-ops/rule";

export const CAUSES: Cause[] = [
  pythonLoop,
  memoryOrder,
  tinyOps,
  temporaries,
  noBlas,
  explicitInverse,
  hotLine,
];
