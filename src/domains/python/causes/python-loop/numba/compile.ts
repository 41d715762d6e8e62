/** Has Numba compile a loop: with its whole function, or lifted into a function of its own. */
import type { Program } from "../../../program/program";
import { functionsOf } from "../../../syntax/aliases";
import { codeOf, fitted, indent, insertBefore, type Edit } from "../../../syntax/edit";
import { fullName } from "../../../syntax/imports";
import {
  ancestors,
  contains,
  descendants,
  dottedName,
  enclosingFunction,
} from "../../../syntax/query";
import { is, keyOf, moduleOf, statementOf } from "../../../syntax/query";
import { freshName, isReadAfter, reachingDefinitions, variableOf } from "../../../syntax/scopes";
import { spell } from "../../../syntax/spell";
import { replaceExpression } from "../../../syntax/substitute";
import type {
  Expression,
  FunctionDef,
  Module,
  Node,
  NodeOf,
  Statement,
} from "../../../syntax/tree";
import { numericOf, seenValue } from "../numeric";
import { refuse } from "../obstacle";
import { addFunction, helpersOf, isPassable } from "./compilable";

export type Edits = Map<Module, Edit[]>;

type Loop = NodeOf<"For" | "While">;

function decorator(at: Statement, edits: Edits): string {
  const module = moduleOf(at);
  const njit = spell("numba.njit", at);
  edits.set(module, [...(edits.get(module) ?? []), ...njit.edits]);
  return `@${njit.text}(cache=True)`;
}

function decorated(functions: Iterable<FunctionDef>): Edits {
  const edits: Edits = new Map();
  for (const each of functions) {
    const text = decorator(each, edits) + (/\r\n?|\n/.exec(moduleOf(each).text)?.[0] ?? "\n");
    edits.get(moduleOf(each))!.push({ from: each.from, to: each.from, text, rank: 1 });
  }
  return edits;
}

export function compileFunction(program: Program, loop: Node): Edits {
  const definition = enclosingFunction(loop) ?? refuse("is not in a function");
  const functions = new Set<FunctionDef>();
  addFunction(program, definition, functions);
  return decorated(functions);
}

/** A variable, an attribute or a dictionary's entry that the loop takes from outside, or leaves there. */
interface Outer {
  code: string;
  local: string;
  mentions: Expression[];
}

function outersOf(program: Program, loop: Loop): Outer[] {
  const byKey = new Map<string, Expression[]>();
  for (const name of descendants(loop, "Name")) {
    const { scope } = variableOf(name.id, name);
    const isLibrary =
      /^(?:c?math|numpy)\b/.test(fullName(name) ?? "") || fullName(name) === name.id;
    if (isLibrary || (contains(loop, scope) && !is(scope, "Module"))) continue;
    let node: Expression = name;
    for (;;) {
      const { parent }: Node = node;
      const kind = seenValue(program, node)?.kind;
      const isField: boolean =
        is(parent, "Attribute") &&
        /other|module|function/.test(kind ?? "other") &&
        !isPassable(program, node);
      const isEntry: boolean =
        kind === "dict" && is(parent, "Subscript") && is(parent.slice, "Constant");
      if (!isField && !isEntry) break;
      node = parent as Expression;
    }
    if (functionsOf(node, program.knowledge).length > 0) continue;
    const key = keyOf(node)!;
    byKey.set(key, [...(byKey.get(key) ?? []), node]);
  }
  const taken = new Set(descendants(loop, "Name").map(({ id }) => id));
  return [...byKey.values()].map((mentions) => {
    const [first] = mentions;
    if (is(first, "Name")) return { code: first.id, local: first.id, mentions };
    const wanted = is(first, "Attribute") ? first.attr : "entry";
    const local = taken.has(wanted) ? freshName(loop, wanted, taken) : wanted;
    taken.add(local);
    const owner = descendants(first, "Name")[0];
    if (variableOf(owner.id, owner).definitions.some((each) => contains(loop, each)))
      refuse(`reads attributes of \`${owner.id}\`, which Numba cannot`);
    return { code: codeOf(first), local, mentions };
  });
}

const isStored = (node: Node): boolean => "ctx" in node && node.ctx !== "load";
const isAppendedTo = ({ parent }: Node): boolean =>
  is(parent, "Attribute") && parent.attr === "append";

/** The code that hands a value to compiled code. */
function argumentFor(program: Program, { code, mentions }: Outer, imports: Edit[]): string {
  const seen = mentions.find((each) => program.valueOf(each)) ?? mentions[0];
  if (isPassable(program, seen)) return code;
  const [value, numeric] = [seenValue(program, seen), numericOf(program, seen)];
  const isIndexed = ({ parent }: Node): boolean =>
    is(parent, "Subscript", "For") ||
    /^(?:len|enumerate|zip)$/.test((is(parent, "Call") && fullName(parent.func)) || "") ||
    (is(parent, "Attribute") && parent.attr === "shape");
  if (numeric && value?.device === "cpu" && mentions.every(isIndexed)) return `${code}.numpy()`;
  const isChanged = (node: Node): boolean =>
    isStored(node) ||
    (is(node.parent, "Subscript") && node.parent.value === node && isChanged(node.parent));
  if (!numeric || value?.kind !== "list" || !mentions.every(isIndexed) || mentions.some(isChanged))
    refuse(
      `uses \`${dottedName(seen) ?? descendants(seen, "Name")[0].id}\`, which Numba cannot take`,
    );
  const array = spell("numpy.array", seen);
  imports.push(...array.edits);
  return `${array.text}(${code})`;
}

export function liftLoop(program: Program, loop: Loop): Edits {
  if (descendants(loop, "Return").length > 0) refuse("returns from its function");
  const outers = outersOf(program, loop);
  const given = new Set<Node>(outers.flatMap(({ mentions }) => mentions));
  const edits = decorated(helpersOf(program, loop, (node) => given.has(node)));
  const imports: Edit[] = [];

  const lists = outers.filter(({ mentions }) => mentions.every(isAppendedTo));
  const isSetBefore = ({ code, mentions: [first] }: Outer): boolean =>
    !is(first, "Name") || reachingDefinitions(code, loop).some((each) => !contains(loop, each));
  const results = outers.filter(
    ({ code, mentions }) =>
      mentions.some(isStored) && (!is(mentions[0], "Name") || isReadAfter(code, loop)),
  );
  const isReadFirst = ({ code, mentions }: Outer): boolean =>
    mentions.some(
      (each) =>
        (!isStored(each) || is(each.parent, "AugAssign")) &&
        reachingDefinitions(code, each).some((definition) => !contains(loop, definition)),
    );
  const inputs = outers.filter(
    (outer) =>
      !lists.includes(outer) &&
      (!outer.mentions.some(isStored) ||
        (isSetBefore(outer) && (results.includes(outer) || isReadFirst(outer)))),
  );
  for (const outer of [...results, ...lists]) {
    const isTensor = descendants(outer.mentions.map(statementOf), "Subscript", "Name").some(
      (each) => numericOf(program, each)?.holder === "torch",
    );
    if (isTensor) refuse(`leaves a tensor in \`${outer.local}\``);
  }
  const args = inputs.map((outer) => argumentFor(program, outer, imports));

  const top = [loop, ...ancestors(loop)].find(({ parent }) => is(parent, "Module")) as Statement;
  for (const name of descendants(loop, "Name"))
    if (
      !given.has(name) &&
      fullName(name) &&
      variableOf(name.id, name).definitions.some(({ from }) => from > top.from)
    )
      refuse(`uses \`${name.id}\`, which is imported too late for a new function`);
  const name = freshName(
    loop,
    `${enclosingFunction(loop)?.name.replaceAll(/^_+|_+$/g, "") ?? "run"}_loop`,
  );
  const renames = outers.flatMap(({ code, local, mentions }) =>
    code === local ? [] : mentions.map((each) => replaceExpression(each, local)),
  );
  const locals = (some: Outer[]): string => some.map(({ local }) => local).join(", ");
  const body = [
    ...lists.map(({ local }) => `${local} = []`),
    codeOf([loop], renames),
    ...(results.length + lists.length > 0 ? [`return ${locals([...results, ...lists])}`] : []),
  ];
  const definition = `${decorator(top, edits)}\ndef ${name}(${locals(inputs)}):\n${indent(body.join("\n"))}\n\n`;
  const added = lists.map(({ local }) => freshName(loop, `new_${local}`));
  const targets = [...results.map(({ code }) => code), ...added].join(", ");
  const call = [
    `${targets && `${targets} = `}${name}(${args.join(", ")})`,
    ...lists.map(({ code }, at) => `${code}.extend(${added[at]})`),
  ].join("\n");
  // The loop's comments go with it, and are not repeated above the call.
  const { text } = moduleOf(loop);
  const to = loop.to + /^[^\r\n]*/.exec(text.slice(loop.to))![0].length;
  const replacement = { from: loop.from, to, text: fitted(call, loop) };
  edits.get(moduleOf(loop))!.push(...imports, ...insertBefore(top, definition), replacement);
  return edits;
}
