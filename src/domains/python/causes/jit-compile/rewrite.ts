/** Numba freezes the variables that a function reads from outside as it compiles, so both rewrites mind those. */
import type { Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import { topStatementOf } from "../../syntax/arguments";
import { codeOf, fitted, insertBefore, removeStatements, type Edit } from "../../syntax/edit";
import { whyChanged } from "../../syntax/effects";
import { calledName, fullName } from "../../syntax/imports";
import { isPureFunction } from "../../syntax/library";
import {
  blockOf,
  contains,
  descendants,
  enclosingFunction,
  enclosingLoops,
} from "../../syntax/query";
import { is, moduleOf, statementOf } from "../../syntax/query";
import { assignedValue, freshName, variableOf, type Variable } from "../../syntax/scopes";
import { spell } from "../../syntax/spell";
import { replaceExpression } from "../../syntax/substitute";
import type { Call, Expression, FunctionDef, Name, Node, NodeOf } from "../../syntax/tree";
import { offer, refuse, rewriteOf } from "../draft";
import { compilerNamed, withOption } from "./compilers";

export interface Compiled {
  definition: FunctionDef | NodeOf<"Lambda">;
  /** Its decorator, or the call that wraps it. */
  compiler: Expression | undefined;
  /** Its parameter that is given a compiled function. */
  callback: string | undefined;
}

const variableAt = (name: Name): Variable => variableOf(name.id, name);

/** A module's import, function, or value worked out once from literals: the same in every call and run. */
function isConstant({ scope, definitions, uses }: Variable): boolean {
  if (definitions.every((each) => is(each, "alias"))) return is(scope, "Module");
  const [definition, other] = definitions;
  if (other || !is(scope, "Module") || enclosingLoops(definition).length > 0) return false;
  if (is(definition, "FunctionDef", "ClassDef")) return true;
  const { parent } = definition;
  const value = assignedValue(is(parent, "Tuple") ? parent : definition);
  const isStoredInto = uses.some(({ parent: use }) => is(use, "Subscript") && use.ctx !== "load");
  return (
    value !== null &&
    !isStoredInto &&
    descendants(value, "Call").every((call) => isPureFunction(calledName(call) ?? "")) &&
    descendants(value, "Name", "Attribute").every((part) =>
      is(part, "Name") ? isConstant(variableAt(part)) : !/^(?:sys|os)\./.test(fullName(part) ?? ""),
    )
  );
}

/** The names that it reads from outside, and that may differ another time. */
function varyingIn(definition: Compiled["definition"]): Name[] {
  const names = descendants(definition.body, "Name").filter((name) => {
    const variable = variableAt(name);
    return (
      (is(variable.scope, "Module") || !contains(definition, variable.scope)) &&
      !isConstant(variable)
    );
  });
  return names.filter((name, at) => names.findIndex(({ id }) => id === name.id) === at);
}

export function withCache(all: readonly Compiled[]): Rewrite {
  const [varying] = all.flatMap(({ definition }) => varyingIn(definition));
  if (varying) refuse(`The cache would keep this run's value of \`${varying.id}\`.`);
  const changes = all.flatMap(({ compiler, definition }) => {
    if (!compiler || is(definition, "Lambda")) return [];
    const target = is(compiler, "Call") && is(compiler.func, "Call") ? compiler.func : compiler;
    return { at: compiler, edits: withOption(target, "cache") };
  });
  if (changes.length === 0) refuse("Numba's decorator was not found.");
  return rewriteOf("Keep the compiled code on disk", ...changes);
}

/** Adds arguments or parameters before the first. */
function prepended(owner: Call | Compiled["definition"], names: readonly string[]): Edit[] {
  if (names.length === 0) return [];
  const { text } = moduleOf(owner);
  const after = is(owner, "Call")
    ? owner.func.to
    : is(owner, "Lambda")
      ? owner.from
      : (owner.decorators.at(-1)?.to ?? owner.from);
  const at = is(owner, "Lambda") ? owner.from + "lambda".length : text.indexOf("(", after) + 1;
  const hasMore = owner.args.length > 0 || (is(owner, "Call") && owner.keywords.length > 0);
  const added = is(owner, "Lambda")
    ? ` ${names.join(", ")}${hasMore ? "," : ""}`
    : `${names.join(", ")}${hasMore ? ", " : ""}`;
  return [{ from: at, to: at, text: added }];
}

/** Code for a function with its first arguments given. */
function bound(func: string, names: readonly string[], at: Node): { text: string; edits: Edit[] } {
  if (names.length === 0) return { text: func, edits: [] };
  const partial = spell("functools.partial", at);
  return { text: `${partial.text}(${[func, ...names].join(", ")})`, edits: partial.edits };
}

/** Their comments go with them, and the blank lines below them. */
function movedOut(definitions: readonly FunctionDef[]): Edit[] {
  const { text } = moduleOf(definitions[0]);
  return removeStatements(definitions).map((edit) => {
    if (!/^\s*(?:#|$)/.test(edit.text)) return edit;
    const blank = /^(?:[ \t]*\r?\n)*/.exec(text.slice(edit.to))![0];
    return { from: edit.from, to: edit.to + blank.length, text: "" };
  });
}

/** `njit(f)` or `njit(lambda …)`, worked out once at the top of the module. */
function hoistCall({ definition, compiler }: Compiled, call: Call): Edit[] {
  const varying = varyingIn(definition).map(({ id }) => id);
  const isTop = is(definition.parent, "Module");
  if (isTop && varying.length > 0)
    refuse(`The compiled code would keep the first value of \`${varying[0]}\`.`);
  const name = freshName(
    call,
    `${is(definition, "Lambda") ? "function" : definition.name}_compiled`,
  );
  const top = topStatementOf(call);
  const use = bound(name, varying, call);
  if (isTop || is(definition, "Lambda")) {
    const code = codeOf(compiler!, isTop ? [] : prepended(definition, varying));
    return [
      ...insertBefore(top, `${name} = ${code}\n\n`),
      ...use.edits,
      replaceExpression(call, use.text),
    ];
  }
  if (variableOf(definition.name, definition).uses.length > 1)
    refuse(`\`${definition.name}\` is also used uncompiled.`);
  const moved = codeOf(definition, prepended(definition, varying));
  return [
    ...insertBefore(top, `${moved}\n\n\n${name} = ${codeOf(call)}\n\n`),
    ...movedOut([definition]),
    ...use.edits,
    replaceExpression(call, use.text),
  ];
}

/** Moves inner functions out, with what they read from around them as their first parameters. */
function hoistDefinitions(program: Program, inner: readonly FunctionDef[]): Edit[] {
  const siblingOf = (name: Name): FunctionDef | undefined =>
    inner.find((each) => variableAt(name).definitions.includes(each));
  const needsOf = (definition: FunctionDef, path: FunctionDef[] = []): Name[] =>
    varyingIn(definition).flatMap((name) => {
      const sibling = siblingOf(name);
      if (!sibling) return name;
      return [definition, ...path].includes(sibling) ? [] : needsOf(sibling, [definition, ...path]);
    });
  const edits: Edit[] = [];
  for (const definition of inner) {
    const needs = needsOf(definition);
    const names = [...new Set(needs.map(({ id }) => id))];
    const variable = variableOf(definition.name, definition);
    const clashes =
      !is(variable.scope, "Module") &&
      variableOf(definition.name, moduleOf(definition).body[0]).definitions.length > 0;
    const settings = descendants(
      [...definition.decorators, ...definition.args.flatMap((arg) => arg.default ?? [])],
      "Name",
    );
    if (clashes || variable.definitions.length > 1)
      refuse(`The name \`${definition.name}\` is taken.`);
    if (!variable.uses.every((use) => contains(blockOf(definition), use)))
      refuse(`\`${definition.name}\` is also used outside the block that defines it.`);
    if (settings.some((name) => !isConstant(variableAt(name))))
      refuse(`The settings of \`${definition.name}\` vary.`);
    const [decorator] = definition.decorators;
    const takesMore =
      /jit/.test(compilerNamed(decorator) ?? "") &&
      !(is(decorator, "Call") && decorator.args.length > 0);
    if (names.length > 0 && !takesMore)
      refuse(`The signature of \`${definition.name}\` is fixed, and it reads \`${names[0]}\`.`);
    const later = blockOf(definition).filter(
      (each) => each.from > definition.from && !inner.some((other) => other === each),
    );
    const changed = needs.find((name) => whyChanged(name, later, program.knowledge));
    if (changed) refuse(`\`${changed.id}\` may change after \`${definition.name}\` is compiled.`);

    edits.push(...prepended(definition, names));
    for (const use of variable.uses.filter((each) => is(each, "Name"))) {
      const { parent } = use;
      const isCalled = is(parent, "Call") && parent.func === use;
      const given = bound(use.id, isCalled ? [] : names, use);
      edits.push(
        ...(isCalled
          ? prepended(parent, names)
          : [...given.edits, replaceExpression(use, given.text)]),
      );
    }
  }
  const moved = inner.map((definition) => `${codeOf(definition, edits)}\n\n`).join("\n");
  return [
    ...insertBefore(topStatementOf(inner[0]), moved),
    ...movedOut(inner),
    ...edits.filter((edit) => !contains(inner, edit)),
  ];
}

/** A function that only makes and returns a compiled one can remember it. */
function rememberFactory(program: Program, at: Node): Edit[] {
  const factory = enclosingFunction(at);
  const calls = factory && program.callsOf(factory);
  const isPlain = factory?.body.every(
    (each) => is(each, "FunctionDef", "Return") || (is(each, "Expr") && is(each.value, "Constant")),
  );
  const isHashable =
    calls &&
    Object.values(calls.arguments).every(({ kind }) =>
      ["number", "text", "function"].includes(kind),
    );
  if (!factory || !isPlain || !isHashable || !is(factory.parent, "Module")) return [];
  const isLocal = (name: Name): boolean => !is(variableAt(name).scope, "Module");
  if (!descendants(factory.body, "FunctionDef", "Lambda").flatMap(varyingIn).every(isLocal))
    return [];
  const cache = spell("functools.lru_cache", factory);
  return [
    ...cache.edits,
    { from: factory.from, to: factory.from, text: fitted(`@${cache.text}(typed=True)\n`, factory) },
  ];
}

function hoisted(program: Program, all: readonly Compiled[], compiler: Expression): Edit[] {
  const isWrapping = is(compiler, "Call") && !is(statementOf(compiler), "FunctionDef");
  if (isWrapping) return hoistCall(all[0], compiler);
  const inner = all
    .flatMap(({ definition }) =>
      is(definition, "FunctionDef") && !is(definition.parent, "Module") ? definition : [],
    )
    .toSorted((a, b) => a.from - b.from);
  if (inner.length === 0) refuse("The function is defined once already.");
  return hoistDefinitions(program, inner);
}

export function hoist(program: Program, all: readonly Compiled[]): Rewrites {
  const at = all[0].compiler;
  if (!at) return offer(() => refuse("Numba's decorator was not found."));
  return offer(
    () => {
      const edits = hoisted(program, all, at);
      const taker = all.find(({ callback }) => callback);
      if (taker && edits.some(({ text }) => /\bpartial\(/.test(text)))
        refuse(
          `A compiled function takes it as \`${taker.callback}\`, and would have to pass on what varies.`,
        );
      return rewriteOf("Compile it once, at the top of the module", { at, edits });
    },
    () => {
      const edits = rememberFactory(program, at);
      return edits.length > 0
        ? rewriteOf("Remember the functions that were compiled", { at, edits })
        : null;
    },
  );
}
