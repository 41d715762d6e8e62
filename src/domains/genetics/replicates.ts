/** The statistics of simulated replicates, whether read from ms output or made in memory. */
export { rowLayout } from "./kernels/rows";
export { msReplicates, readMsHeader, type MsHeader, type MsReplicate } from "./ms/ms";
export { scoreAsWritten } from "./replicates/as-written";
export { sitesOfMs } from "./replicates/ms-sites";
export { designOf, MAX_PAIRS, Scorer } from "./replicates/scorer";
export type { Design, Scores, Sites } from "./replicates/scorer";
export { agreement } from "./variants/agreement";
