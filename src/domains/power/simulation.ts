/** What to simulate: a checked model, its shards, and the variants that are timed on it. */
export { timeVariants } from "./simulation/benchmark";
export { inputOfModel, modelOf, rhoOf, type Model } from "./simulation/model";
export { checkShardCount, MAX_SHARD_REPLICATES, shardOf, type Shard } from "./simulation/shard";
