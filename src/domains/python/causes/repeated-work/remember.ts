/** Makes a whole function remember its results. */
import { callSitesOf, functionsReached } from "../../program/callers";
import { changesToResult, laterChangesTo, resultsOf } from "../../program/changes";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { fitted } from "../../syntax/edit";
import { whyImpure, type Knowledge } from "../../syntax/effects";
import { ancestors, descendants, is, moduleOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import type { FunctionDef, Node, Statement } from "../../syntax/tree";
import { Draft, refuse } from "../draft";
import { capacityFor, decoratorFor, firstUnsettled, isHashable, type Memory } from "./memory";
import { attributesRead, hiddenReads, isCode, isWithin, namesRead } from "./reads";
import { isIterator } from "./steady";

export const topOf = (node: Node): Statement =>
  [node, ...ancestors(node)].find(({ parent }) => is(parent, "Module")) as Statement;

function isResultChanged(program: Program, definition: FunctionDef): boolean {
  const inside = [definition, ...functionsReached(program, definition.body)];
  const results = resultsOf(definition);
  const isStored = callSitesOf(program, definition).some(
    (call) => changesToResult(program, call).length > 0,
  );
  const { kind, type = "" } = program.callsOf(definition)?.result ?? {};
  // An object of the user's can be changed through any of its methods.
  const isOwnObject =
    kind === "other" &&
    !/^(?:scipy|numpy|re|pathlib|datetime|fractions|decimal)\.|^(?:bool|NoneType)$/.test(type);
  return (
    !/number|text/.test(kind ?? "") &&
    (isOwnObject ||
      isStored ||
      results.some((result) =>
        changesToResult(program, result).some(({ node }) => !isWithin(inside, node)),
      ))
  );
}

/** The ways to tell its arguments apart that are safe and likely to pay, the cheapest first. */
function waysFor(program: Program, definition: FunctionDef): Memory["by"][] {
  const { arguments: given = {}, repeats = 0, sameObjects = 0 } = program.callsOf(definition) ?? {};
  const objects = definition.args.filter(({ name }) => !isHashable(given[name]));
  const reads = [...attributesRead(definition.body), ...hiddenReads(program, definition.body)];
  const isOfArgument = (read: Node): boolean =>
    descendants(read, "Name").some((name) =>
      variableOf(name.id, name).definitions.some((each) => is(each, "arg")),
    );
  const outer = namesRead(definition.body).filter(
    (name) => !isCode(program, name) && !isWithin(definition, variableOf(name.id, name).scope),
  );
  const global = firstUnsettled(program, [
    ...outer,
    ...reads.filter((read) => is(read, "Name") || !isOfArgument(read)),
  ]);
  if (global)
    refuse(`\`${definition.name}\` reads \`${global}\`, which may be changed between calls.`);
  if (objects.length === 0) return ["value"];
  const isChanged =
    firstUnsettled(program, reads) ??
    objects
      .flatMap(({ name }) => variableOf(name, definition.body[0]).uses)
      .some((use) => is(use, "Name") && laterChangesTo(program, use).length > 0);
  if (isChanged) return ["content"];
  const hasTuple = objects.some(({ name }) => given[name]?.kind === "tuple");
  return sameObjects >= 0.8 * repeats ? [hasTuple ? "place" : "identity"] : ["place", "content"];
}

function decorate(program: Program, definition: FunctionDef, by: Memory["by"]): Rewrite {
  const { arguments: given = {}, result } = program.callsOf(definition) ?? {};
  // An argument that is the same in every call is held only once.
  const held = definition.args.filter(({ name }) => {
    const looks = variableOf(name, definition.body[0]).uses.flatMap(
      (use) => program.observed(use) ?? [],
    );
    return by !== "content" && !(looks.length > 0 && looks.every(({ constant }) => constant));
  });
  const most = capacityFor([
    result,
    ...held.flatMap(({ name }) =>
      name === "self"
        ? attributesRead(definition.body).map((each) => program.valueOf(each))
        : given[name],
    ),
  ]);
  const draft = new Draft(definition.body[0]);
  const decorator = decoratorFor(
    draft,
    { by, most, copies: isResultChanged(program, definition) },
    topOf(definition),
  );
  const after = definition.decorators.at(-1)?.to ?? definition.from;
  const at =
    after +
    moduleOf(definition)
      .text.slice(after)
      .search(/(?<=^|\n[ \t]*)def\s/);
  draft.add({
    from: at,
    to: at,
    text: fitted(`@${decorator}\ndef`, definition).slice(0, -"def".length),
    rank: 1,
  });
  const how = by === "content" ? ", by the contents of its arguments" : "";
  return draft.rewrite(`Make \`${definition.name}\` remember its results${how}`);
}

/** Attempts for `offer`. */
export function remembering(
  program: Program,
  definition: FunctionDef,
  knowledge: Knowledge,
): (() => Rewrite | null)[] {
  return [0, 1].map((choice) => () => {
    const reason = whyImpure(definition, knowledge);
    if (reason) refuse(`\`${definition.name}\` ${reason}.`);
    if (definition.isAsync || resultsOf(definition).some((result) => isIterator(program, result)))
      refuse(`What \`${definition.name}\` gives can be used only once.`);
    const by = waysFor(program, definition)[choice];
    return by ? decorate(program, definition, by) : null;
  });
}
