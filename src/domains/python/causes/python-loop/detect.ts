import type { z } from "../../../../report/zod";
import type { Program } from "../../program/program";
import { statementOf } from "../../syntax/query";
import { found, type Detector } from "../detector";
import type { nestFacts } from "./facts";
import { scalarNests, type Nest } from "./nests";
import { Obstacle } from "./obstacle";
import { rewriteLoop } from "./rewrite";
import { pythonLoop } from "./rule";
import { vectorise } from "./vectorise/vectorise";

/** Whole arrays or compiled code take about a tenth of the interpreter's time, or less. */
const SAVED_SHARE = 0.9;
const MOST_ARRAYS = 2;

type Facts = z.infer<z.ZodObject<typeof nestFacts>>;

/** The details of a finding, with some more facts. */
export function detailsOf<More>(
  program: Program,
  nest: Nest,
  more: More,
): Parameters<typeof found<Facts & More & object>>[1] {
  const { root, core, at, seconds, trips, operands } = nest;
  const plan = vectorise(program, root);
  const { gone = [], kept = [] } = plan instanceof Obstacle ? {} : plan;
  return {
    at,
    region: statementOf(root),
    seconds,
    saving: SAVED_SHARE * seconds,
    facts: {
      trips,
      arrays: operands.slice(0, MOST_ARRAYS),
      independent: gone,
      dependent: kept,
      ...more,
    },
    rewrites: () => rewriteLoop(program, root, core),
  };
}

export const detectPythonLoops: Detector = (program) =>
  scalarNests(program)
    .filter(({ isTensor }) => !isTensor)
    .map((nest) =>
      found(pythonLoop, detailsOf(program, nest, { hasNumba: program.hasPackage("numba") })),
    );
