/** The statements of a loop's body, each run once for all the trips. */
import { codeOf, indent } from "../../../syntax/edit";
import { descendants, dottedName, is, same } from "../../../syntax/query";
import { freshName, isReadAfter } from "../../../syntax/scopes";
import type { Expression, Node, NodeOf, Statement } from "../../../syntax/tree";
import { assignedIn, isAccumulated, refuseDependence, updateOf } from "../dependence";
import { refuse } from "../obstacle";
import { accumulate, addTo, append, assign, store, withRow, type Block } from "./assignments";
import { axisOf, counted, refuseVarying, unpacked } from "./axes";
import { drawAhead } from "./draws";
import { arithmetic, conditional, isUniform, restricted, truthOf, vectorOf } from "./expressions";
import { literal, negated, ROW, spread, type Scope, type Vector } from "./vector";

type For = NodeOf<"For">;
type If = NodeOf<"If">;

/** The loops that become axes. The others stay. */
export type Choice = ReadonlySet<Node>;

const suite = (head: string, lines: string[]): string[] => [
  head,
  ...(lines.length > 0 ? lines : ["pass"]).map((line) => indent(line)),
];

/** Gives a value a name, so that it is computed once, and before what it reads is changed. */
function kept(value: Vector, wanted: string, { job }: Scope): [Vector, string] {
  const name = freshName(job.at, wanted, job.newNames);
  job.newNames.push(name);
  return [{ ...value, code: name, slicing: undefined }, `${name} = ${value.code}`];
}

export function wholeLoop(loop: For, outer: Block, choice: Choice): string[] {
  if (loop.orelse.length > 0) refuse("has an `else`");
  refuseDependence(outer.job.program, loop);
  const { axis, items } = axisOf(loop, outer);
  const block: Block = {
    ...outer,
    axes: [...outer.axes, axis],
    names: new Map(outer.names),
    unset: new Set(outer.unset),
    totals: new Map(),
    pinned: new Map(outer.pinned),
  };
  const own: string[] = [];
  for (const name of assignedIn([loop.target, ...loop.body])) {
    if (!assignedIn([loop.target]).has(name) && isAccumulated(name, loop)) {
      block.totals.set(name, [...(outer.totals.get(name) ?? []), axis]);
      continue;
    }
    if (name.includes(".")) refuse(`carries \`${name}\` from one trip to the next`);
    own.push(name);
    block.unset.add(name);
    block.names.delete(name);
    block.pinned.delete(name);
  }
  if (axis.counter) {
    block.names.set(axis.counter, { ...literal(axis.counter), axes: [axis] });
    block.unset.delete(axis.counter);
  }
  for (const [name, value] of items) {
    if (assignedIn(loop.body).has(name)) refuse(`sets its variable \`${name}\``);
    block.names.set(name, value);
    block.unset.delete(name);
  }
  const lines = [...drawAhead(loop, block), ...statementsOf(loop.body, block, choice)];
  for (const name of own) {
    if (isReadAfter(name, loop)) refuse(`leaves a value in \`${name}\` that is used after it`);
    outer.names.delete(name);
    outer.unset.add(name);
  }
  for (const name of block.totals.keys())
    if (block.names.has(name)) outer.names.set(name, block.names.get(name)!);
  return axis.isCounted ? [`${axis.counter} = ${counted(axis, block)}`, ...lines] : lines;
}

/** Before code that may or may not run, gives what it sets an axis for every loop. */
function pin(region: readonly Node[], block: Block): [Block, string[]] {
  const pinned = new Map(block.pinned);
  const counters = assignedIn(descendants(region, "For").map(({ target }) => target));
  const lines = [...assignedIn(region)].flatMap((name) => {
    const old = block.names.get(name);
    if (pinned.has(name) || counters.has(name) || (!old && is(region[0].parent, "For"))) return [];
    const axes = block.axes.filter((axis) => !block.totals.get(name)?.includes(axis));
    pinned.set(name, axes);
    if (!old) return [];
    const whole = spread(old, withRow(axes, old), block.job);
    block.names.set(name, { ...old, axes: whole.axes });
    return whole.code === name ? [] : `${name} = ${whole.code}`;
  });
  return [{ ...block, pinned }, lines];
}

function keptLoop(loop: For, outer: Block, choice: Choice): string[] {
  if (loop.orelse.length > 0) refuse("has an `else`");
  refuseVarying(loop.iter, outer);
  if (
    !isUniform(loop.iter, outer) ||
    (is(loop.iter, "Name") &&
      !outer.job.program.valueOf(loop.iter)?.length &&
      !outer.job.program.valueOf(loop.iter)?.shape)
  )
    refuse("has an inner loop over what may be used up");
  const [block, before] = pin(loop.body, outer);
  const inner = {
    ...block,
    names: new Map(block.names),
    unset: new Set(block.unset),
    isRepeated: true,
  };
  for (const name of assignedIn([loop.target])) {
    inner.names.delete(name);
    inner.unset.delete(name);
  }
  const lines = statementsOf(loop.body, inner, choice);
  for (const name of outer.names.keys()) {
    if (inner.names.has(name)) outer.names.set(name, inner.names.get(name)!);
    else {
      outer.names.delete(name);
      outer.unset.add(name);
    }
  }
  return [...before, ...suite(`for ${codeOf(loop.target)} in ${codeOf(loop.iter)}:`, lines)];
}

/** The target of an `if` whose every branch only assigns to that one. */
function commonTarget(statements: readonly Statement[]): Expression | null {
  const [only, more] = statements;
  if (more) return null;
  if (is(only, "Assign"))
    return only.targets.length === 1 && !is(only.targets[0], "Tuple") ? only.targets[0] : null;
  const [yes, no] = is(only, "If") ? [commonTarget(only.body), commonTarget(only.orelse)] : [];
  return yes && no && same(yes, no) ? yes : null;
}

function commonValue([only]: readonly Statement[], scope: Scope): Vector {
  if (!is(only, "If")) return vectorOf((only as NodeOf<"Assign">).value, scope);
  return conditional(
    only.test,
    (inner) => commonValue(only.body, inner),
    (inner) => commonValue(only.orelse, inner),
    scope,
  );
}

function branches(test: Expression, bodies: Statement[][], outer: Block, choice: Choice): string[] {
  const stays = isUniform(test, outer);
  const [block, lines] = stays ? pin([test, ...bodies.flat()], outer) : [outer, []];
  let scopes: Scope[] = [
    { ...block, names: new Map(block.names) },
    { ...block, names: new Map(block.names) },
  ];
  if (!stays) {
    const [mask, line] = kept(truthOf(test, block), "mask", block);
    lines.push(mask.isView ? `${line} != 0` : line);
    scopes = [mask, negated(mask)].map((each) => restricted(block, each, test));
  }
  const ends = scopes.map((scope) => ({ ...block, ...scope, unset: new Set(block.unset) }));
  const [yes, no] = bodies.map((body, at) => statementsOf(body, ends[at], choice));
  for (const name of [...outer.unset, ...ends.flatMap(({ unset }) => [...unset])]) {
    if (ends.some(({ unset }) => unset.has(name))) outer.unset.add(name);
    else outer.unset.delete(name);
  }
  if (!stays) return [...lines, ...yes, ...no];

  for (const [name, value] of ends[0].names) {
    const other = ends[1].names.get(name);
    if (other && other.axes.includes(ROW) !== value.axes.includes(ROW))
      refuse("mixes numbers with rows");
    if (other) outer.names.set(name, other.element === "float" ? other : value);
  }
  return [
    ...lines,
    ...suite(`if ${codeOf(test)}:`, yes),
    ...(no.length > 0 ? suite("else:", no) : []),
  ];
}

function assignment(target: Expression, value: Vector, block: Block): string {
  if (is(target, "Subscript")) return store(target, value, block);
  const parts = unpacked(target, value);
  const codes = parts.map(([name, part]) => assign(name, part, block));
  return `${parts.map(([name]) => name).join(", ")} = ${codes.join(", ")}`;
}

function assignments({ targets, value }: NodeOf<"Assign">, block: Block): string[] {
  const [target] = targets;
  if (targets.length > 1) {
    const given = vectorOf(value, block);
    if (given.isView && given.axes.length > 0) refuse("assigns to several places at once");
    const [shared, line] = given.axes.length > 0 ? kept(given, "value", block) : [given];
    return [...(line ? [line] : []), ...targets.map((each) => assignment(each, shared, block))];
  }
  if (!is(target, "Tuple") || !is(value, "Tuple"))
    return [assignment(target, vectorOf(value, block), block)];
  const values = value.elts.map((each) => vectorOf(each, block));
  const names = target.elts.map((each) =>
    is(each, "Name") ? each.id : refuse("assigns to several places at once"),
  );
  return [
    `${names.join(", ")} = ${names.map((name, at) => assign(name, values[at], block)).join(", ")}`,
  ];
}

function statementOf(statement: Statement, block: Block, choice: Choice): string[] {
  const update = updateOf(statement);
  if (update && block.totals.has(dottedName(update.target) ?? ""))
    return [accumulate(update, block)];
  if (update && is(update.target, "Subscript") && (update.op === "+" || update.op === "-"))
    return [addTo(update.target, update.op, vectorOf(update.value, block), block)];
  switch (statement.kind) {
    case "Pass":
      return [];
    case "Assign":
      return assignments(statement, block);
    case "AugAssign": {
      const { target, op, value } = statement;
      const name = dottedName(target) ?? "";
      if (block.names.get(name)?.isView) refuse(`changes \`${name}\`, which is a view`);
      const result = arithmetic(vectorOf(target, block), op, vectorOf(value, block), block);
      return [assignment(target, result, block)];
    }
    case "For":
      return (choice.has(statement) ? wholeLoop : keptLoop)(statement, block, choice);
    case "If": {
      const target = commonTarget([statement]);
      if (
        target &&
        !isUniform(statement.test, block) &&
        !block.totals.has(dottedName(target) ?? "") &&
        !descendants(statement, "Assign").some(updateOf)
      )
        return [assignment(target, commonValue([statement], block), block)];
      return branches(statement.test, [statement.body, statement.orelse], block, choice);
    }
    case "Expr": {
      const { value } = statement;
      if (
        is(value, "Call") &&
        is(value.func, "Attribute") &&
        value.func.attr === "append" &&
        value.args.length === 1
      )
        return [append(value.func.value, value.args[0], block)];
      vectorOf(value, block);
    }
  }
  const word = /^(?:While|Break|Continue|Return|Try|With|Raise)$/.exec(statement.kind)?.[0];
  return refuse(
    word
      ? `has a \`${word.toLowerCase()}\``
      : `has a statement on line ${statement.line} with no form for whole arrays`,
  );
}

const skipsRest = (statement: Statement): statement is If =>
  is(statement, "If") && is(statement.parent, "For") && is(statement.body.at(-1), "Continue");

function statementsOf(statements: readonly Statement[], block: Block, choice: Choice): string[] {
  const lines: string[] = [];
  for (const [at, statement] of statements.entries()) {
    if (skipsRest(statement)) {
      const bodies = [
        statement.body.slice(0, -1),
        [...statement.orelse, ...statements.slice(at + 1)],
      ];
      return [...lines, ...branches(statement.test, bodies, block, choice)];
    }
    lines.push(...statementOf(statement, block, choice));
  }
  return lines;
}
