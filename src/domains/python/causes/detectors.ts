/** Every cause's detector but that of `hot-line`, which takes what these leave. */
import type { Detector } from "./detector";

export const DETECTORS: Detector[] = [];
