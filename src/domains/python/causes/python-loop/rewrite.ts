import { functionAround, type Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import { applyEdits } from "../../syntax/edit";
import { contains, enclosingLoops, is, moduleOf } from "../../syntax/query";
import type { Loop, Node } from "../../syntax/tree";
import { formatNames } from "./facts";
import { compileFunction, liftLoop, type Edits } from "./numba/compile";
import { Obstacle, tried } from "./obstacle";
import { vectorise, type Vectorised } from "./vectorise/vectorise";

export const rewriteOf = (title: string, edits: Edits, at: Node): Rewrite => ({
  title,
  files: Object.fromEntries(
    [...edits].map(([{ file, text }, own]) => [file, applyEdits(text, own)]),
  ),
  within: functionAround(at),
});

export function wholeArrays({ edits, gone, kept }: Vectorised, at: Node): Rewrite {
  const rest = kept.length > 0 ? `, and keep the loop over ${formatNames(kept)}` : "";
  return rewriteOf(
    `Do every ${formatNames(gone)} at once${rest}`,
    new Map([[moduleOf(at), edits]]),
    at,
  );
}

/** As much around the core as can be compiled. */
function compiled(program: Program, core: Loop): Rewrite[] | Obstacle {
  if (!program.hasPackage("numba")) return new Obstacle("");
  const whole = tried(() => compileFunction(program, core));
  const rewrites =
    whole instanceof Obstacle
      ? []
      : [rewriteOf(`Compile \`${functionAround(core)!.name}\` with Numba`, whole, core)];
  let obstacle = whole instanceof Obstacle ? whole : undefined;
  for (const loop of [core, ...enclosingLoops(core)].toReversed()) {
    if (!is(loop, "For", "While")) continue;
    const lifted = tried(() => liftLoop(program, loop));
    if (!(lifted instanceof Obstacle))
      return [
        ...rewrites,
        rewriteOf("Move the loop into a function that Numba compiles", lifted, core),
      ];
    obstacle = lifted;
  }
  return rewrites.length > 0 ? rewrites : obstacle!;
}

/** `root` is the nest, and `core` its loop with most of the time. */
export function rewriteLoop(program: Program, root: Loop, core: Loop): Rewrites {
  const arrays = vectorise(program, root);
  const numba = compiled(program, core);
  const compilations = numba instanceof Obstacle ? [] : numba;
  if (!(arrays instanceof Obstacle)) {
    const rewrite = wholeArrays(arrays, core);
    const curesCore = arrays.edits.some((edit) => contains(edit, core) || contains(core, edit));
    return { candidates: curesCore ? [rewrite, ...compilations] : [...compilations, rewrite] };
  }
  if (!(numba instanceof Obstacle)) return { candidates: numba };
  const more = !numba.message
    ? ", and Numba is not installed"
    : numba.message === arrays.message
      ? ""
      : `, and it ${numba.message}`;
  return { candidates: [], obstacle: `The loop ${arrays.message}${more}.` };
}
