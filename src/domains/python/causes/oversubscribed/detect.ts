import { sum } from "../../../../analysis/statistics";
import {
  coresOf,
  isAtWork,
  meanDuring,
  secondsDuring,
  threadsIn,
  type Series,
} from "../../program/demand";
import type { Program } from "../../program/program";
import { found, type Found } from "../detector";
import { spansOf, type Span } from "../pools/spans";
import { fewerThreads, settingsOf } from "./rewrite";
import { oversubscribed } from "./rule";

/** How many times the cores, or the Python threads if those are more, must be wanted. */
const LEAST_EXCESS = 1.3;
/** Below this many threads in the user's code, a process's demand may be its pool's plumbing. */
const BUSY = 0.7;
/** A middle value: large products lose a tenth of their time, and decompositions nearly all. */
const WASTED = 0.6;

interface Demand {
  workers: Series;
  ready: Series;
  cpu: Series;
}

function demandOf(program: Program): Demand {
  const each = program.processes.map((process) => ({
    workers: threadsIn(program, (stack, thread) => thread.process === process && isAtWork(stack)),
    ready: coresOf(program, [process], "ready"),
    cpu: coresOf(program, [process], "cpu"),
  }));
  const total = (measure: keyof Demand): Series =>
    each[0].workers.map((_, slot) =>
      sum(each.map((own) => (own.workers[slot] >= BUSY ? own[measure][slot] : 0))),
    );
  return { workers: total("workers"), ready: total("ready"), cpu: total("cpu") };
}

function causeOf(program: Program, demand: Demand, candidates: Series, span?: Span): Found[] {
  const { cores } = program;
  const excessAt = (slot: number): number =>
    demand.ready[slot] / Math.max(cores, demand.workers[slot]);
  const busy = candidates.map((each, slot) => each * Number(demand.workers[slot] > 0));
  const during = busy.map((each, slot) => each * Number(excessAt(slot) >= LEAST_EXCESS));
  const [workers, wanted, cpu] = [demand.workers, demand.ready, demand.cpu].map((series) =>
    meanDuring(series, during),
  );
  // The cores that were counted are those of the command, which a batch system may have started elsewhere.
  const hasQueued = wanted >= LEAST_EXCESS * cpu;
  const [hottest] = program.hot;
  if (sum(during) < 0.3 * sum(busy) || sum(during) === 0 || !hasQueued || !hottest) return [];

  const count = Math.max(1, Math.round(workers));
  const [pool] = program.processes
    .flatMap(({ threadPools }) => threadPools)
    .toSorted((a, b) => b.threads - a.threads);
  const isPool = span !== undefined && count > 1;
  const seconds = secondsDuring(program, during);
  const at = isPool ? span.maker.call : (settingsOf(program)[0] ?? hottest.statement);
  return [
    found(oversubscribed, {
      at,
      region: [...(span?.region ?? []), hottest.statement],
      seconds,
      saving: WASTED * seconds,
      supersedes: ["gil", "pickling", "single-threaded"],
      facts: { workers: count, pool: pool?.threads > 1 ? pool : undefined, wanted, cores },
      rewrites: () =>
        fewerThreads(program, isPool ? span : undefined, Math.max(1, Math.floor(cores / count))),
    }),
  ];
}

export function detectOversubscribed(program: Program): Found[] {
  if (new Set(program.processes.map(({ host }) => host)).size !== 1) return [];
  const [demand, spans] = [demandOf(program), spansOf(program)];
  const elsewhere = demand.ready.map((_, slot) =>
    Number(spans.every(({ current }) => !current[slot])),
  );
  return [
    ...spans.flatMap((span) => causeOf(program, demand, span.current, span)),
    ...causeOf(program, demand, elsewhere),
  ];
}
