import { formatCount, plural } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import { parameter } from "../params";

/** A shard's Report holds every replicate's values, at about 500 bytes for each. */
export const MAX_SHARD_REPLICATES = 25_000;

/** The part of a simulation that one job of an array runs. */
export interface Shard {
  /** From 1. */
  part: number;
  of: number;
  /** Its replicates are numbered from `from` up to `to`. */
  from: number;
  to: number;
}

export function checkShardCount(shards: number, replicates: number): void {
  if (shards > replicates) {
    throw new InputError(
      `${plural(replicates, "replicate")} cannot be split into ${formatCount(shards)} shards.`,
    );
  }
  if (replicates > shards * MAX_SHARD_REPLICATES) {
    throw new InputError(
      `A shard holds at most ${formatCount(MAX_SHARD_REPLICATES)} replicates, so ${formatCount(replicates)} need at least ${Math.ceil(replicates / MAX_SHARD_REPLICATES)} shards.`,
    );
  }
}

/** `setting` is as in 3/10. */
export function shardOf(setting: string, replicates: number): Shard {
  const [part, of] = setting.split("/").map(Number);
  if (part < 1 || part > of) {
    throw new InputError(
      `${parameter("shard")} cannot be ${setting}: the parts are numbered from 1 to the count.`,
    );
  }
  checkShardCount(of, replicates);
  const end = (parts: number): number => Math.floor((parts * replicates) / of);
  return { part, of, from: end(part - 1), to: end(part) };
}
