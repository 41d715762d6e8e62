export const REPLICATES_LABEL = "Replicates";
