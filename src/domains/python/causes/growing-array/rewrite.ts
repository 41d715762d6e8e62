import type { Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import type { Statement } from "../../syntax/tree";
import { Draft, offer } from "../draft";
import { collect, collectLazily } from "./collect";
import { isBuiltIn, type Growth } from "./growth";
import { addInPlace, growInRoom } from "./in-place";

type Way = typeof collect;

const TITLES = new Map<Way, string>([
  [addInPlace, "Add to it in place"],
  [collect, "Collect the pieces and join them once"],
  [collectLazily, "Collect the pieces and join them when they are read"],
  [growInRoom, "Grow the array into spare room"],
]);

/** Each growth is cured in the first way that suits it. One that none suits is left. */
function rewriteBy(program: Program, growths: Growth[], ways: Way[]): Rewrite {
  const suits = (way: Way, growth: Growth): boolean =>
    offer(() => {
      const trial = new Draft(growth.statement);
      way(program, trial, growth);
      return trial.rewrite("");
    }).candidates.length > 0;
  const draft = new Draft(growths[0].statement);
  const [done, used] = [new Set<Statement>(), new Set<Way>()];
  for (const growth of growths) {
    const way = !done.has(growth.statement) && ways.find((each) => suits(each, growth));
    if (!way) continue;
    used.add(way);
    const cured = way(program, draft, growth);
    if (way === collect) for (const { statement } of cured) done.add(statement);
  }
  // This refuses, and gives the reason.
  if (used.size === 0) ways[0](program, draft, growths[0]);
  return draft.rewrite(TITLES.get([...used][0])!);
}

export function rewrite(program: Program, growths: Growth[]): Rewrites {
  const inPlace = growths.some(isBuiltIn) ? [addInPlace] : [];
  return offer(
    () => rewriteBy(program, growths, [...inPlace, collect, collectLazily, growInRoom]),
    () => rewriteBy(program, growths, [growInRoom]),
  );
}
