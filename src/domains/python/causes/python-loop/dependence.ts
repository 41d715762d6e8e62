/** Whether the trips of a loop can run in any order, or all at once. */
import type { Program } from "../../program/program";
import { functionsOf, overlap, referencesOf } from "../../syntax/aliases";
import { effectsOf } from "../../syntax/effects";
import { calledName, rangeOf } from "../../syntax/imports";
import { DESCRIPTIONS } from "../../syntax/library";
import { contains, descendants, dottedName, enclosingFunction, is } from "../../syntax/query";
import { keyOf, moduleOf, same, statementOf } from "../../syntax/query";
import { assignedValue, reachingDefinitions, valueOf } from "../../syntax/scopes";
import type { Expression, Node, NodeOf, Statement } from "../../syntax/tree";
import { constantOf, evaluated, linearOf, namesIn, plus, term, ZERO, type Linear } from "./linear";
import { indexingOf, numericOf, seenValue, type Indexing } from "./numeric";
import { refuse } from "./obstacle";

type For = NodeOf<"For">;

/** `target` becomes `target op value`. */
export interface Update {
  statement: Statement;
  target: Expression;
  op: "+" | "-" | "*" | "max" | "min";
  value: Expression;
}

export function updateOf(statement: Statement): Update | null {
  const update = (target: Expression, op: string, value: Expression): Update | null =>
    /^(?:[-+*]|max|min)$/.test(op) ? { statement, target, op: op as Update["op"], value } : null;
  if (is(statement, "AugAssign")) return update(statement.target, statement.op, statement.value);
  const isIf = is(statement, "If") && statement.body.length === 1 && !statement.orelse.length;
  const assign = isIf ? statement.body[0] : statement;
  if (!is(assign, "Assign") || assign.targets.length > 1) return null;
  const { value, targets } = assign;
  const [target] = targets;
  if (isIf) {
    const { test } = statement;
    if (!is(test, "Compare") || !/^[<>]=?$/.test(test.ops.join())) return null;
    const [low, high] = test.ops[0].startsWith("<") ? test.children : test.children.toReversed();
    if (same(low, target) && same(high, value)) return update(target, "max", value);
    return same(high, target) && same(low, value) ? update(target, "min", value) : null;
  }
  const [left, right, more] = is(value, "Call") ? value.children.slice(1) : value.children;
  const op = is(value, "BinOp") ? value.op : (calledName(value) ?? "");
  if (!right || more) return null;
  if (same(left, target)) return update(target, op, right as Expression);
  return same(right, target) && /[+*]/.test(op) ? update(target, op, left as Expression) : null;
}

/** The update of which a node is the target, or the target's earlier value. */
function updateAt(node: Node): Update | null {
  const statement = statementOf(node);
  const update = (is(statement.parent, "If") && updateOf(statement.parent)) || updateOf(statement);
  if (!update || !same(update.target, node)) return null;
  return contains(update.value, node) ? null : update;
}

const familyOf = (update: Update | null): string | undefined => update?.op.replace("-", "+");

/** The variables and attributes that a region assigns to. */
export const assignedIn = (region: readonly Node[]): Set<string> =>
  new Set(
    descendants(region, "Name", "Attribute")
      .filter(({ ctx }) => ctx !== "load")
      .map((each) => dottedName(each) ?? refuse("sets an attribute of an item")),
  );

/** Whether the loop only adds to it, or only multiplies it, or only keeps the largest or smallest. */
export function isAccumulated(name: string, loop: For): boolean {
  const families = descendants(loop.body, "Name", "Attribute")
    .filter((each) => dottedName(each) === name)
    .map((each) => familyOf(updateAt(each)));
  return families.every((family) => family && family === families[0]);
}

/** The name that counts a loop's trips. */
export function counterOf(loop: NodeOf<"For" | "comprehension">): string | null {
  const { target, iter } = loop;
  if (rangeOf(loop)) return dottedName(target);
  return calledName(iter) === "enumerate" && is(target, "Tuple")
    ? dottedName(target.elts[0])
    : null;
}

interface Access extends Indexing {
  node: Expression;
  isWrite: boolean;
}

function accessesIn(program: Program, loop: For): Access[] {
  const region = [loop.iter, ...loop.body];
  return descendants(region, "Name", "Attribute", "Subscript").flatMap((node): Access[] => {
    const { parent } = node;
    const isPart = is(parent, "Subscript", "Attribute") && parent.value === node;
    const isOwner = is(parent, "Attribute") && !numericOf(program, node);
    const isDescribed = is(parent, "Attribute") && DESCRIPTIONS.has(parent.attr);
    if (isOwner || isDescribed || calledName(parent) === "len") return [];
    if (isPart && is(parent, "Subscript")) return [];
    if (!is(node, "Subscript") || seenValue(program, node.value)?.kind === "dict")
      return [
        { node, base: node, indices: [], isWrite: is(node, "Subscript") && node.ctx !== "load" },
      ];
    return [{ node, ...indexingOf(node), isWrite: node.ctx !== "load" }];
  });
}

/** Whether two accesses to one array meet only within a trip, or never. */
function staysInTrip(a: Access, b: Access, loop: For, varying: ReadonlySet<string>): boolean {
  const counter = counterOf(loop) ?? "";
  const bounds = rangeOf(loop);
  const isFixed = (linear: Linear): boolean => !namesIn(linear).some((name) => varying.has(name));
  const offsetOf = (linear: Linear): Linear =>
    counter ? evaluated(linear, counter, ZERO) : linear;
  return a.indices.some((index, at) => {
    const other = b.indices.at(at);
    if (!other || is(index, "Slice") || is(other, "Slice")) return false;
    const [first, second] = [linearOf(index), linearOf(other)];
    if (!isFixed(offsetOf(first)) || !isFixed(offsetOf(second))) return false;
    const gap = plus(first, second, -1);
    const [moves, otherMoves] = [first, second].map((each) => !!counter && each.has(counter));
    if (moves && otherMoves) return constantOf(gap) === 0;
    // One that counts from the end may be anywhere.
    if ([first, second].some((each) => (constantOf(each) ?? 0) < 0)) return false;
    if (!moves && !otherMoves) return !!constantOf(gap);
    if (!bounds || bounds.step) return false;
    const ends = [
      bounds.start ? linearOf(bounds.start) : ZERO,
      plus(linearOf(bounds.stop), term("", -1)),
    ];
    const [atStart, atEnd] = ends.map(
      (end) => (constantOf(evaluated(gap, counter, end)) ?? 0) * gap.get(counter)!,
    );
    return atStart > 0 || atEnd < 0;
  });
}

/** It was made after the other was last set, or the two only ever change places. */
function isKeptApart(program: Program, array: Expression, other: Expression): boolean {
  if (!is(array, "Name") || !is(other, "Name")) return false;
  const shares = (value: Expression, name: string): boolean =>
    referencesOf(value, 0, program.knowledge).some(({ variable }) => variable.name === name);
  const made = valueOf(array);
  const isNew = made && referencesOf(made, 0, program.knowledge).length === 0;
  const between = descendants(enclosingFunction(array) ?? moduleOf(array), "Name").filter(
    ({ id, ctx, from }) => id === other.id && ctx !== "load" && made && from > made.from,
  );
  if (isNew && between.every(({ from }) => from > array.from)) return true;
  return [array, other].every((name, at) =>
    reachingDefinitions(name.id, name).every((definition) => {
      const value = assignedValue(definition);
      if (value) return !shares(value, [other, array][at].id);
      return is(definition, "arg") || isExchange(definition.parent!);
    }),
  );
}

/** As in `old, new = new, old`. */
function isExchange(targets: Node): boolean {
  const values = assignedValue(targets);
  const namesOf = (node: Node): string => node.children.map(dottedName).toSorted().join();
  return is(values, "Tuple") && namesOf(values) === namesOf(targets);
}

function mayShare(program: Program, a: Expression, b: Expression): boolean {
  const [mine, theirs] = [a, b].map((each) => referencesOf(each, 0, program.knowledge));
  const owner = enclosingFunction(a);
  const isGivenTwice = descendants(moduleOf(a), "Call").some(({ func, args }) => {
    if (!owner || dottedName(func) !== owner.name) return false;
    const [first, second] = [a, b].map(
      (each) => args[owner.args.findIndex(({ name }) => name === dottedName(each))],
    );
    return !!first && !!second && same(first, second);
  });
  if (isGivenTwice) return true;
  const meet = mine.some((each) => theirs.some((other) => overlap(each, other)));
  const areEntries = is(a, "Subscript") && is(b, "Subscript");
  return meet && !areEntries && !isKeptApart(program, a, b) && !isKeptApart(program, b, a);
}

/** Refuses a loop in which one trip may read or overwrite an element that another writes. */
export function refuseDependence(program: Program, loop: For): void {
  const varying = assignedIn([loop.target, ...loop.body]);
  const accesses = accessesIn(program, loop);
  const readByCallees = descendants(loop.body, "Call")
    .flatMap(({ func }) => functionsOf(func, program.knowledge))
    .flatMap((callee) => [...effectsOf(callee, program.knowledge).reads]);
  for (const name of readByCallees)
    if (varying.has(name)) refuse(`sets \`${name}\`, which a function that it calls reads`);

  for (const write of accesses.filter(({ isWrite }) => isWrite)) {
    const name = dottedName(write.base) ?? dottedName(write.base.children[0]);
    const shown = name ? `\`${name}\`` : "an array";
    if (!keyOf(write.base) || descendants(write.base, "Name").some(({ id }) => varying.has(id)))
      refuse(`writes to ${shown}, which differs from trip to trip`);
    if (name && readByCallees.includes(name))
      refuse(`writes to ${shown}, which a function that it calls reads`);
    for (const other of accesses) {
      if (same(other.base, write.base)) {
        const areSums = [write, other].every(({ node }) => familyOf(updateAt(node)) === "+");
        if (!areSums && !staysInTrip(write, other, loop, varying))
          refuse(`needs in one trip what another wrote to ${shown}`);
      } else if (
        numericOf(program, other.base)?.shape.length &&
        !varying.has(dottedName(other.base) ?? "") &&
        mayShare(program, write.base, other.base)
      )
        refuse(`writes to ${shown}, which may share its memory with another array`);
    }
  }
}
