/** What code depends on, and which calls leave that alone. */
import { calleesOf, functionsReached } from "../../program/callers";
import type { Program } from "../../program/program";
import type { Knowledge } from "../../syntax/effects";
import { calledName, fullName } from "../../syntax/imports";
import { contains, descendants, enclosingFunction, is, moduleOf } from "../../syntax/query";
import { nodesOf, type Region } from "../../syntax/query";
import { valueOf, variableOf } from "../../syntax/scopes";
import type { Call, Name, Node, NodeOf } from "../../syntax/tree";

export type Read = NodeOf<"Name" | "Attribute">;

const ASKING =
  /^(?:query(?:_ball_point|_pairs|_radius)?|kneighbors|predict(?:_proba)?|evaluate|ev|integral|derivative|find_simplex|get_group|get_loc)$/;
const CALLABLE =
  /^(?:scipy\.(?:interpolate|stats\..*kde|stats\.gaussian_kde|sparse\.linalg\.factorized)|numpy\.(?:poly1d|polynomial))/;

/** Asking a tree, a spline or a fitted model changes nothing. */
function isQuestion(program: Program, { func }: Call): boolean {
  if (calleesOf(program, func).length > 0 || fullName(func)) return false;
  if (is(func, "Attribute") && ASKING.test(func.attr)) return true;
  const maker = calledName(is(func, "Call") ? func : valueOf(func));
  return CALLABLE.test(maker ?? program.valueOf(func)?.type ?? "");
}

export function knowledgeOf(program: Program, isPure?: Knowledge["isPure"]): Knowledge {
  return {
    ...program.knowledge,
    // A line that ran once or briefly may have no record of what it called.
    resolve(func) {
      const imported = fullName(func) ? calleesOf(program, func) : [];
      return program.definitionOf(func) ?? (imported.length === 1 ? imported[0] : null);
    },
    isPure: (call) => isQuestion(program, call) || !!isPure?.(call),
  };
}

export const isWithin = (region: Region, node: Node): boolean =>
  nodesOf(region).some((each) => contains(each, node) && moduleOf(each) === moduleOf(node));

export const namesRead = (region: Region): Name[] =>
  descendants(region, "Name").filter(
    ({ ctx, parent }) => ctx === "load" || is(parent, "AugAssign"),
  );

/** A library, a builtin, or a function or class of the module. */
export function isCode(program: Program, name: Name): boolean {
  const { definitions, scope } = variableOf(name.id, name);
  if (definitions.some((each) => is(each, "alias")))
    return !(
      name.id.toUpperCase() === name.id ||
      /array|list|dict|frame|number/.test(program.valueOf(name)?.kind ?? "")
    );
  return is(scope, "Module") && definitions.every((each) => is(each, "FunctionDef", "ClassDef"));
}

export const attributesRead = (region: Region): NodeOf<"Attribute">[] =>
  descendants(region, "Attribute").filter(
    (each) => each.ctx === "load" && !(is(each.parent, "Call") && each.parent.func === each),
  );

/** The attributes, and the variables from outside, that the functions which a region calls read. */
export function hiddenReads(program: Program, region: Region): Read[] {
  return [...functionsReached(program, region)].flatMap(({ body }) => [
    ...attributesRead(body),
    ...namesRead(body).filter(
      (name) =>
        !isWithin(enclosingFunction(body[0])!, variableOf(name.id, name).scope) &&
        !isCode(program, name),
    ),
  ]);
}

/** With the attributes that follow it, but not a method: `self.grid` of `self.grid.sum()`. */
export function wholeRead(read: Read): Read {
  const { parent } = read;
  return is(parent, "Attribute") && attributesRead(parent)[0] === parent ? wholeRead(parent) : read;
}
