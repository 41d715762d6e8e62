import { useEffect, useMemo, useRef, useState } from "react";
import type { Query, StoredCounts } from "../../../domains/genetics/analyse";
import type { Answer, Explored } from "../../../domains/genetics/answer";
import { OUTGROUP } from "../../../domains/genetics/populations";
import { differencesOf, isTrio, sameWindowing } from "../../../domains/genetics/present";
import { errorMessage } from "../../../report/input-error";
import {
  derivedOf,
  nearestHeld,
  strongestOf,
  type Choice,
} from "../../../studies/introgression/held";
import type { Explore } from "./useExplorer";

export interface Shown {
  explored: Explored;
  /** True while this is still the answer to the choice before. */
  isPending: boolean;
  /** Why the worker gave no windows, or nothing at all. */
  problem?: string;
}

type Reply = Partial<Shown> & { query: Query; explore: Explore };

/** Null where the Report holds the answer already. */
function queryFor(answer: Answer, choice: Choice, counts: StoredCounts): Query | null {
  const counted = counts.names.toSpliced(OUTGROUP, 1).filter((name) => choice.trio.includes(name));
  const possible = {
    trio: counted.length === 3 ? choice.trio : strongestOf(answer),
    derived: counts.hasReference ? choice.derived : derivedOf(answer),
    windowing: choice.windowing,
  };
  const { trio, derived, windowing } = nearestHeld(answer, possible);
  const isHeld =
    isTrio(trio, possible.trio) &&
    derived === possible.derived &&
    trio.windows &&
    sameWindowing(windowing, possible.windowing);
  return isHeld ? null : { ...possible, differences: differencesOf(answer, possible.trio) };
}

/** Windows that cannot be made do not cost the trio its statistics. */
async function ask(explore: Explore, query: Query): Promise<Partial<Shown>> {
  const { derived, windowing } = query;
  try {
    return { explored: { trio: await explore(query), derived, windowing } };
  } catch (error) {
    const without = windowing && (await ask(explore, { ...query, windowing: undefined }));
    return { ...without, problem: errorMessage(error) };
  }
}

/** The chosen trio: from the Report if it is there, and else from the counts that the run kept. */
export function useShown(
  asked: { answer: Answer; choice: Choice } | undefined,
  counts: StoredCounts | undefined,
  explore: Explore | undefined,
): Shown | undefined {
  const held = useMemo(() => asked && nearestHeld(asked.answer, asked.choice), [asked]);
  const query = useMemo(
    () => asked && counts && queryFor(asked.answer, asked.choice, counts),
    [asked, counts],
  );
  const [reply, setReply] = useState<Reply>();
  const queue = useRef(Promise.resolve());

  useEffect(() => {
    if (!query || !explore) return;
    let stale = false;
    // One at a time, so that a quick run of choices costs only its first and its last.
    queue.current = queue.current.then(async () => {
      const found = stale ? undefined : await ask(explore, query);
      if (!stale) setReply({ ...found, query, explore });
    });
    return () => void (stale = true);
  }, [query, explore]);
  // A worker that was closed never answers.
  useEffect(() => () => void (queue.current = Promise.resolve()), [explore]);

  const latest = query && reply?.explore === explore ? reply : undefined;
  const isPending = Boolean(query) && latest?.query !== query;
  return held && { explored: latest?.explored ?? held, isPending, problem: latest?.problem };
}
