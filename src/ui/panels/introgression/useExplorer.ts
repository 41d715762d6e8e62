import { useEffect, useMemo, useRef } from "react";
import type { Query, StoredCounts } from "../../../domains/genetics/analyse";
import type { Trio } from "../../../domains/genetics/answer";
import type { Pool } from "../../../engine/pool";
import type { Tasks } from "../../../studies/introgression/tasks";

export type Explore = (query: Query) => Promise<Trio>;

/** A worker is started for the first query, and holds the counts until they are replaced. */
export function useExplorer(
  counts: StoredCounts | undefined,
  startWorker: () => Pool<Tasks>,
): Explore | undefined {
  const worker = useRef<{ pool: Pool<Tasks>; ready: Promise<unknown> }>(undefined);
  useEffect(
    () => () => {
      worker.current?.pool.close();
      worker.current = undefined;
    },
    [counts],
  );
  return useMemo(() => {
    if (!counts) return undefined;
    return async (query) => {
      if (!worker.current) {
        const pool = startWorker();
        worker.current = { pool, ready: pool.call(0, "Exploring", "beginExploring", counts) };
      }
      const { pool, ready } = worker.current;
      await ready;
      return pool.call(0, "Exploring", "explore", query);
    };
  }, [counts, startWorker]);
}
