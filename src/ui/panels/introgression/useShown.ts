import { useEffect, useMemo, useRef, useState } from "react";
import type { Query, StoredCounts } from "../../../domains/genetics/analyse";
import type { Answer, Derived, Trio, Windowing } from "../../../domains/genetics/answer";
import { differencesOf, findTrio, sameWindowing } from "../../../domains/genetics/present";
import type { Pool } from "../../../engine/pool";
import { errorMessage } from "../../../report/input-error";
import type { Tasks } from "../../../studies/introgression/tasks";
import type { Choice } from "./useChoice";

export interface Shown {
  trio: Trio;
  derived: Derived;
  windowing: Windowing | undefined;
  /** Whether the Report holds all this, and so its link too. */
  isHeld: boolean;
  /** True while this is still the answer to the choice before. */
  isPending: boolean;
  /** Why there are no windows. */
  problem?: string;
}

type Explored = Pick<Shown, "trio" | "problem"> & { query: Query; counts: StoredCounts };

/** A worker is started for the first query, and holds the counts until they are replaced. */
function useExplored(
  query: Query | null,
  counts: StoredCounts | undefined,
  startWorker: () => Pool<Tasks>,
): Explored | undefined {
  const [explored, setExplored] = useState<Explored>();
  const [failure, setFailure] = useState<unknown>();
  const worker = useRef<{ pool: Pool<Tasks>; queue: Promise<unknown> }>(undefined);

  useEffect(
    () => () => {
      worker.current?.pool.close();
      worker.current = undefined;
    },
    [counts],
  );

  useEffect(() => {
    if (!query || !counts) return;
    if (!worker.current) {
      const pool = startWorker();
      worker.current = { pool, queue: pool.call(0, "Exploring", "beginExploring", counts) };
    }
    const { pool, queue } = worker.current;
    const explore = (asked: Query): Promise<Trio> => pool.call(0, "Exploring", "explore", asked);
    let stale = false;
    worker.current.queue = queue
      .then(async () => {
        if (stale) return;
        const result = await explore(query).then(
          (trio) => ({ trio }),
          async (error: unknown) => ({
            trio: await explore({ ...query, windowing: undefined }),
            problem: errorMessage(error),
          }),
        );
        if (!stale) setExplored({ ...result, query, counts });
      })
      .catch((error: unknown) => stale || setFailure(error));
    return () => void (stale = true);
  }, [query, counts, startWorker]);

  if (failure) throw failure;
  return explored?.counts === counts ? explored : undefined;
}

/** The chosen trio: from the Report if it is there, and else from the counts that the run kept. */
export function useShown(
  answer: Answer,
  { trio, derived, windowing }: Choice,
  counts: StoredCounts | undefined,
  startWorker: () => Pool<Tasks>,
): Shown {
  const trios = derived === answer.derived ? answer.trios : (answer.trios_other_derived ?? []);
  const held = findTrio(trios, trio);
  const isHeld = !counts || (!!held?.windows && sameWindowing(windowing, answer.windowing));
  const query = useMemo(
    () => (isHeld ? null : { trio, derived, windowing, differences: differencesOf(answer, trio) }),
    [isHeld, trio, derived, windowing, answer],
  );
  const explored = useExplored(query, counts, startWorker);

  const isPending = query !== null && explored?.query !== query;
  if (query && explored) {
    const { query: answered, trio: found, problem } = explored;
    const { derived: used, windowing: cut } = answered;
    return { trio: found, derived: used, windowing: cut, isHeld, isPending, problem };
  }
  return {
    trio: held ?? findTrio(answer.trios, trio) ?? answer.trios[0],
    derived: held ? derived : (answer.derived ?? derived),
    windowing: answer.windowing,
    isHeld,
    isPending,
  };
}
