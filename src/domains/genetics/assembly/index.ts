/**
 * The tuned kernels. They pass sites to each other as rows of three bit planes, each `planeBytes`
 * long: ALT alleles, called alleles, and unphased heterozygotes. Allele `slot` of a sample is bit
 * `sample * slots + slot`.
 */
export { addPairDistances, markDeviations, transposeRows } from "./distances";
export { sumMatrix } from "./fused";
export { packRows } from "./pack";
export { addSums } from "./sums";
export { countAlleles, countPlane, totalCounts } from "./count";
export { parseVcfLines } from "./vcf";
export { addHaplotype, moveBits, packCalls, unpackTwoBit } from "./calls";
export { countColumns, countUsed, findUsed, gatherQuartet, markCalled } from "./columns";
export { expandColumn } from "./planes";
export { addAffinities, addTrioSums } from "./trios";
export { addWholeAffinities, addWholeSums } from "./whole-tiles";
