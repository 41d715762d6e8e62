/** One run of a command: held to its cores, watched, and timed. Node only. */
export { runAttached, type Attached, type Ending } from "./run/attached";
export { checkRunnable, cpusToPin, launchOn, type Launch } from "./run/launch";
export { timingIn } from "./run/output";
export { runOnce } from "./run/run-once";
export { keepInput } from "./run/stdin";
