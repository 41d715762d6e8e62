/** Every cause's rule. detectors.ts has the other halves. */
import type { Cause } from "./cause";
import { hotLine } from "./hot-line/rule";
import { memoryOrder } from "./memory-order/rule";
import { pythonLoop } from "./python-loop/rule";
import { tinyOps } from "./tiny-ops/rule";

export const CAUSES: Cause[] = [pythonLoop, memoryOrder, tinyOps, hotLine];
