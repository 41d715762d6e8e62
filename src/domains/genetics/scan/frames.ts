/** The root of the reading in a flame graph. */
export const SCAN_LABEL = "Whole file";
export const TRIOS_LABEL = "All trios";
/** Work that is done during the reading, and is no part of it. */
export const SIDE_FRAMES = { distances: "haplotype distances", slice: "unpack the slice" };
