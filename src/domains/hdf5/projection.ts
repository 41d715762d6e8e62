/** Predictions of the measured reads on other storage. */
import type { Answer, Workload } from "./answer";
import { BLOCK_BYTES, fewestBlocks } from "./layout/causes";

export interface Storage {
  name: string;
  milliseconds: number;
  megabytesPerSecond: number;
}

/** Published figures at their best; docs/hdf5.md gives the sources. */
export const STORAGE: Storage[] = [
  { name: "NVMe", milliseconds: 0.1, megabytesPerSecond: 5000 },
  { name: "Disk", milliseconds: 10, megabytesPerSecond: 100 },
  { name: "NFS", milliseconds: 0.6, megabytesPerSecond: 500 },
  { name: "Lustre", milliseconds: 1, megabytesPerSecond: 240 },
  { name: "S3", milliseconds: 100, megabytesPerSecond: 100 },
];

function waitFor(storage: Storage, reads: number, bytes: number): number {
  return (reads * storage.milliseconds) / 1e3 + bytes / (storage.megabytesPerSecond * 1e6);
}

/** For one call: the measured computing, and a wait for each read that no cache has seen. */
export function project(workload: Workload, storage: Storage): number {
  const { seconds, coldReads, coldBytes, calls } = workload;
  return (seconds + waitFor(storage, coldReads, coldBytes)) / calls;
}

/** For a loop that looks up every dataset by name. */
export function projectListing({ workloads, census }: Answer, storage: Storage): number {
  const blocks = Math.max(census.headerBlocks, fewestBlocks(census));
  const lookUps = workloads.find(({ kind }) => kind === "look-ups");
  const computing = lookUps ? (census.datasets * lookUps.seconds) / lookUps.calls : 0;
  return computing + waitFor(storage, blocks, blocks * BLOCK_BYTES);
}
