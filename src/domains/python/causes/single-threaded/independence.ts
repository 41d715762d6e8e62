/** Whether a loop's trips could run side by side, if their results were collected afterwards. */
import type { Program } from "../../program/program";
import { effectsOf } from "../../syntax/effects";
import { calledName, fullName } from "../../syntax/imports";
import { MUTATORS } from "../../syntax/library";
import {
  contains,
  descendants,
  dottedName,
  enclosingLoops,
  is,
  repeatedPart,
} from "../../syntax/query";
import { reachingDefinitions, valueOf, variableOf } from "../../syntax/scopes";
import type { Expression, Loop, Name, Node } from "../../syntax/tree";

/** It is only added to, or stored into. */
function collects(use: Node): boolean {
  const parent = use.parent!;
  if (is(parent, "AugAssign")) return parent.target === use && /^[+|-]$/.test(parent.op);
  if (is(parent, "Subscript"))
    return parent.value === use && (parent.ctx === "store" || collects(parent));
  if (is(parent, "Attribute")) return /^(?:append|extend|add|update|write\w*)$/.test(parent.attr);
  return (
    /^(?:min|max)$/.test(calledName(parent) ?? "") &&
    is(parent.parent, "Assign") &&
    dottedName(parent.parent.targets[0]) === dottedName(use)
  );
}

/** A library that is not known is trusted to leave its arguments alone. */
function isLent(use: Node): boolean {
  const { parent } = use;
  const name = calledName(is(parent, "keyword") ? parent.parent : parent);
  const isOut = is(parent, "keyword") && parent.arg === "out";
  return (
    name !== null &&
    name.includes(".") &&
    !MUTATORS.has(name) &&
    !/^(?:numpy|torch)\.|shuffle$/.test(name) &&
    !isOut
  );
}

const isGenerator = (program: Program, node: Expression): boolean =>
  /\.(?:Generator|RandomState|Random|default_rng)$/.test(
    program.valueOf(node)?.type ?? calledName(valueOf(node)) ?? "",
  );

export function hasIndependentTrips(program: Program, loop: Loop): boolean {
  const body = repeatedPart(loop);
  const leaves = descendants(body, "Break", "Return").some(
    (each) => is(each, "Return") || enclosingLoops(each)[0] === loop,
  );
  const { mutates, rebinds, mayDoAnything } = effectsOf(body, program.knowledge);
  if (leaves || mayDoAnything) return false;

  const names = descendants(body, "Name");
  const isOuter = (name: Name): boolean =>
    reachingDefinitions(name.id, name).some((each) => !contains(body, each));
  const carries = (name: Name): boolean =>
    (name.ctx === "load" || is(name.parent, "AugAssign")) &&
    variableOf(name.id, name).definitions.some((each) => contains(body, each)) &&
    isOuter(name) &&
    !collects(name);
  const isSetElsewhere = [...rebinds].some(
    (id) => !names.some((name) => name.id === id && name.ctx !== "load"),
  );
  if (names.some(carries) || isSetElsewhere) return false;

  return [...mutates].every((path) => {
    const [root] = path.split(".");
    const roots = names.filter(({ id, ctx }) => id === root && ctx === "load");
    if (roots.length > 0 && !roots.some(isOuter)) return true;
    const uses = descendants(body, "Name", "Attribute").filter((each) => dottedName(each) === path);
    const isHarmless = (use: Expression): boolean =>
      fullName(use) !== null || isGenerator(program, use) || collects(use) || isLent(use);
    // A function that the loop calls may use a module, or a generator, that the loop does not name.
    const { definitions, uses: all } = variableOf(root, loop);
    if (uses.length > 0) return uses.every(isHarmless);
    return (
      definitions.every((each) => is(each, "alias")) ||
      all.some((use) => is(use, "Name") && isGenerator(program, use))
    );
  });
}
