/** Every cause's detector but that of `hot-line`, which takes what these leave. */
import type { Detector } from "./detector";
import { detectMemoryOrder } from "./memory-order/detect";
import { detectPythonLoops } from "./python-loop/detect";
import { detectTinyOps } from "./tiny-ops/detect";

export const DETECTORS: Detector[] = [detectPythonLoops, detectMemoryOrder, detectTinyOps];
