export { plainSlice, svdPlan } from "./svd/benchmark";
export { loadMatrix } from "./svd/source";
export { rankCaveats } from "./svd/spectrum";
