import { coresOf, meanDuring, threadsIn } from "../../program/demand";
import type { Program } from "../../program/program";
import { whyImpure } from "../../syntax/effects";
import { descendants, enclosingLoops, is, moduleOf, repeatedPart } from "../../syntax/query";
import type { Loop } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { hasIndependentTrips } from "./independence";
import { singleThreaded } from "./rule";

const LEAST_SHARE = 0.5;
const LEAST_TRIPS = 4;
/** A shorter loop, or shorter trips, would not repay the start of a pool and the sending of tasks. */
const LEAST_SECONDS = { loop: 0.5, trip: 1e-3 };
/** The cores that it wanted: it computes, and no library's threads help. */
const ONE_CORE = { least: 0.75, most: 1.25 };

function causeOf(program: Program, loop: Loop): Found[] {
  const seconds = program.secondsIn(loop);
  const head = program.tripsOf(loop);
  const all = is(loop, "For") ? program.tripsOf(loop.body[0]).runs : head.trips - head.runs;
  const runs = Math.max(1, head.runs);
  const trips = Math.round(all / runs);
  const isLong = seconds >= LEAST_SHARE * program.wall && seconds / runs >= LEAST_SECONDS.loop;
  if (!isLong || trips < LEAST_TRIPS || seconds / all < LEAST_SECONDS.trip) return [];

  const { file } = moduleOf(loop);
  const during = threadsIn(program, ({ calls }) =>
    calls.some((call) => call.file === file && loop.line <= call.line && call.line <= loop.endLine),
  );
  const wanted = meanDuring(coresOf(program, program.processes, "ready"), during);
  if (wanted < ONE_CORE.least || wanted > ONE_CORE.most || !hasIndependentTrips(program, loop))
    return [];

  const impurity = whyImpure(repeatedPart(loop), program.knowledge) ?? "";
  const drawsRandom = impurity.endsWith("random numbers");
  const { cores } = program;
  const saving = seconds * (1 - Math.ceil(trips / cores) / trips);
  return [
    found(singleThreaded, {
      at: loop,
      seconds,
      saving,
      facts: { trips, each: seconds / all, cores, drawsRandom },
    }),
  ];
}

export function detectSingleThreaded(program: Program): Found[] {
  if (program.cores < 2 || program.threads.length > 1) return [];
  const loops = program.hot.flatMap(({ statement }) => [
    ...enclosingLoops(statement),
    ...("body" in statement ? [] : descendants(statement, "ListComp", "DictComp", "GeneratorExp")),
  ]);
  const causes = [...new Set(loops)]
    .filter((loop) => !is(loop, "While"))
    // A comprehension shares its line's time with the call that it feeds.
    .filter((loop) => is(loop, "For") || descendants(repeatedPart(loop), "Call").length > 0)
    .flatMap((loop) => causeOf(program, loop));
  return causes.toSorted((a, b) => b.saving - a.saving).slice(0, 1);
}
