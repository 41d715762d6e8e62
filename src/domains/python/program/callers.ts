/** Who calls whom among the user's functions, in all the program's files. */
import { functionsOf } from "../syntax/aliases";
import { fullName } from "../syntax/imports";
import { descendants, is, moduleOf, type Region } from "../syntax/query";
import type { Call, Expression, FunctionDef, Module, Node } from "../syntax/tree";
import type { Activity } from "./activities";
import type { Program } from "./program";
import type { Call as Frame } from "./steps";

export const modulesOf = (program: Program): Module[] =>
  program.recording.sources.flatMap(({ file }) => program.module(file) ?? []);

/** Works something out once for each program. */
export function perProgram<T>(compute: (program: Program) => T): (program: Program) => T {
  const known = new WeakMap<Program, T>();
  return (program) => {
    if (!known.has(program)) known.set(program, compute(program));
    return known.get(program)!;
  };
}

export const functionsIn = perProgram((program) => descendants(modulesOf(program), "FunctionDef"));

const isFrameOf = (definition: FunctionDef, { file, defined, name }: Frame): boolean =>
  defined === definition.line && file === moduleOf(definition).file && !name.endsWith(">");

/** What ran during a function's calls. */
export const activitiesDuring = (program: Program, definition: FunctionDef): Activity[] =>
  program.activities.filter(({ calls }) => calls.some((frame) => isFrameOf(definition, frame)));

/** The user's functions that an expression may stand for. In another file, all of its name. */
export function calleesOf(program: Program, func: Expression): FunctionDef[] {
  const known = functionsOf(func, program.knowledge);
  if (known.length > 0 || !is(func, "Name", "Attribute")) return known;
  const path = fullName(func)?.split(".");
  return functionsIn(program).filter((each) => {
    const owner = is(each.parent, "ClassDef") ? each.parent.name : null;
    if (!path) return owner !== null && is(func, "Attribute") && func.attr === each.name;
    const home = moduleOf(each).file.replace(/^.*[\\/]|\.py$/g, "");
    return path.at(-2) === home && path.at(-1) === (each.name === "__init__" ? owner : each.name);
  });
}

const callSites = perProgram((program) => {
  const sites = new Map(functionsIn(program).map((each) => [each, new Set<Call>()]));
  for (const call of descendants(modulesOf(program), "Call"))
    for (const callee of calleesOf(program, call.func)) sites.get(callee)?.add(call);
  // Only the run can tell what a variable or an item of a table called.
  for (const { calls } of program.activities)
    for (const [depth, { file, defined, library }] of calls.entries()) {
      if (library !== null || calls[depth - 1]?.library !== null) continue;
      const callee = functionsIn(program).find(
        (each) => each.line === defined && moduleOf(each).file === file,
      );
      const statement = callee && program.statementAt(calls[depth - 1]);
      for (const call of statement ? descendants(statement, "Call") : []) {
        const isComputed = !is(call.func, "Attribute") && functionsOf(call.func).length === 0;
        if (isComputed && !fullName(call.func)) sites.get(callee!)!.add(call);
      }
    }
  return sites;
});

export const callSitesOf = (program: Program, callee: FunctionDef): Call[] => [
  ...(callSites(program).get(callee) ?? []),
];

/** The user's functions that may run when a region does, however deep. */
export function functionsReached(program: Program, region: Region): Set<FunctionDef> {
  const reached = new Set<FunctionDef>();
  const visit = (nodes: Node[]): void => {
    const mentioned = nodes.flatMap((node) =>
      is(node, "Name", "Attribute") && node.ctx === "load" ? calleesOf(program, node) : [],
    );
    const called = [...callSites(program)].flatMap(([callee, sites]) =>
      nodes.some((node) => is(node, "Call") && sites.has(node)) ? callee : [],
    );
    for (const callee of [...mentioned, ...called]) {
      if (reached.has(callee)) continue;
      reached.add(callee);
      visit(descendants(callee.body));
    }
  };
  visit(descendants(region));
  return reached;
}
