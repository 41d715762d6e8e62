/** An expression of a loop's body, for all the trips at once. */
import { argumentsFor, functionsOf } from "../../../syntax/aliases";
import { codeOf } from "../../../syntax/edit";
import { whyImpure } from "../../../syntax/effects";
import { calledName, fullName } from "../../../syntax/imports";
import {
  contains,
  descendants,
  dottedName,
  is,
  isStatement,
  moduleOf,
} from "../../../syntax/query";
import { variableOf } from "../../../syntax/scopes";
import { operand } from "../../../syntax/substitute";
import type { Call, Expression, FunctionDef, NodeOf, Statement } from "../../../syntax/tree";
import { numericOf, widest } from "../numeric";
import { refuse } from "../obstacle";
import { refuseOverflow } from "../overflow";
import { axisOf, counted } from "./axes";
import { dotProduct, libraryCall } from "./calls";
import { placeOf } from "./subscripts";
import { binary, chosen, folded, literal, mapped, member, negated, ROW, varies } from "./vector";
import type { Scope, Vector } from "./vector";

/** Whether it is the same in every trip, and can stay as it is written. */
export function isUniform(node: Expression, { job, names, unset, inlined }: Scope): boolean {
  for (const each of descendants(node)) {
    if (job.draws.has(each)) return false;
    if (!is(each, "Name") || contains(node, variableOf(each.id, each).scope)) continue;
    if (unset.has(each.id)) refuse(`carries \`${each.id}\` from one trip to the next`);
    const value = names.get(each.id);
    if (value && (inlined || varies(value))) return false;
  }
  const reason = whyImpure(
    descendants(node, "Call", "NamedExpr", "Yield", "Await"),
    job.program.knowledge,
  );
  return reason ? refuse(reason) : true;
}

function uniform(node: Expression, { job, names }: Scope): Vector {
  const numeric = numericOf(job.program, node);
  const known = is(node, "Name") && names.get(node.id);
  if (known) return { ...known, isView: true };
  const isFilled = /^(?:numpy|torch)\.(?:zeros|ones)$/.test(calledName(node) ?? "");
  const [length, more] = isFilled ? node.children.slice(1) : [];
  if (
    !numeric &&
    length &&
    !more &&
    numericOf(job.program, length as Expression)?.shape.length === 0
  )
    return { ...literal(codeOf(node), "float"), axes: [ROW], isNative: false };
  if (!numeric) refuse("uses a value that is not known to be a number");
  const { shape, element, holder } = numeric;
  if (shape.length > (holder === "python" ? 0 : 1)) refuse("works on blocks of an array");
  const axes = shape.length > 0 ? [ROW] : [];
  const isView = is(node, "Name", "Attribute", "Subscript");
  return { code: codeOf(node), axes, element, isNative: holder === "python", isView };
}

/** The scope of code that runs only where a condition holds. */
export function restricted(scope: Scope, mask: Vector, test: Expression): Scope {
  const isIndex = (side: Expression): boolean =>
    !is(side, "Constant", "Subscript") && numericOf(scope.job.program, side)?.element === "int";
  const checksIndex = descendants(test, "Compare").some(({ left, comparators }) =>
    [left, ...comparators].some(isIndex),
  );
  return {
    ...scope,
    mask: scope.mask ? binary(scope.mask, "&", mask, scope.job) : mask,
    isGuarded: scope.isGuarded || checksIndex,
  };
}

/** Where an expression counts as true. */
export function truthOf(node: Expression, scope: Scope): Vector {
  if (isUniform(node, scope))
    return literal(is(node, "Compare") ? codeOf(node) : `bool(${codeOf(node)})`, "bool");
  if (is(node, "UnaryOp") && node.op === "not") return negated(truthOf(node.operand, scope));
  if (is(node, "BoolOp")) {
    const [first, ...rest] = node.values;
    return rest.reduce(
      (soFar, each, at) => {
        const next = truthOf(each, restricted(scope, soFar, node.values[at]));
        return binary(soFar, node.op === "and" ? "&" : "|", next, scope.job);
      },
      truthOf(first, scope),
    );
  }
  const value = vectorOf(node, scope);
  if (value.axes.includes(ROW)) refuse("tests a whole row");
  if (value.element === "bool") return value;
  return mapped([value], scope.job, ([code]) => `${operand(code, "==")} != 0`, "bool");
}

type Branch = (scope: Scope) => Vector;

export function conditional(test: Expression, yes: Branch, no: Branch, scope: Scope): Vector {
  const mask = truthOf(test, scope);
  const [first, second] = [
    yes(restricted(scope, mask, test)),
    no(restricted(scope, negated(mask), test)),
  ];
  return chosen(mask, first, second, scope.job);
}

export function arithmetic(
  left: Vector,
  op: NodeOf<"BinOp">["op"],
  right: Vector,
  scope: Scope,
): Vector {
  const { job, mask } = scope;
  if (op === "@") return dotProduct(left, right, job);
  // Python adds its booleans as integers, and NumPy does not.
  if (left.element === "bool" && right.element === "bool" && !/[&|^*]/.test(op))
    refuse("does arithmetic on booleans");
  if (
    mask &&
    /[/%]|\*\*/.test(op) &&
    varies(op === "**" ? left : right) &&
    !(op === "**" && /^\d$/.test(right.code))
  )
    job.mayWarn = true;
  const element = widest([left.element, right.element, op === "/" ? "float" : "bool"]);
  const write = ([a, b]: string[]): string => {
    const gap = op === "**" && /^[\w.]+$/.test(a + b) ? "" : " ";
    return `${operand(a, op, "left")}${gap}${op}${gap}${operand(b, op)}`;
  };
  return mapped([left, right], job, write, element);
}

/** The scope inside a comprehension, with its conditions as a mask. */
export function within({ generators }: NodeOf<"ListComp" | "GeneratorExp">, outer: Scope): Scope {
  let scope = { ...outer, names: new Map(outer.names), unset: new Set(outer.unset) };
  for (const generator of generators) {
    const { axis, items } = axisOf(generator, scope);
    axis.isInline = true;
    scope = { ...scope, axes: [...scope.axes, axis] };
    if (axis.counter) items.push([axis.counter, { ...literal(axis.counter), axes: [axis] }]);
    for (const [name, value] of items) {
      scope.names.set(name, value);
      scope.unset.delete(name);
    }
    for (const test of generator.ifs) scope = restricted(scope, truthOf(test, scope), test);
  }
  return scope;
}

export function summed(terms: NodeOf<"ListComp" | "GeneratorExp">, scope: Scope): Vector {
  const inner = within(terms, scope);
  return folded(vectorOf(terms.elt, inner), "sum", inner.axes.slice(scope.axes.length), inner);
}

/** What the statements of a function return. */
function returned([statement, ...rest]: readonly Statement[], scope: Scope): Vector {
  if (is(statement, "Expr") && is(statement.value, "Constant")) return returned(rest, scope);
  if (is(statement, "Return") && statement.value) return vectorOf(statement.value, scope);
  if (is(statement, "If")) {
    const branch =
      (body: Statement[]): Branch =>
      (inner) =>
        returned([...body, ...rest], inner);
    return conditional(statement.test, branch(statement.body), branch(statement.orelse), scope);
  }
  const [target, more] = is(statement, "Assign") ? statement.targets : [];
  if (!is(statement, "Assign") || !is(target, "Name") || more)
    refuse("calls a function that is more than a formula");
  const value = vectorOf(statement.value, scope);
  if (value.code.length > LONGEST_INLINED) refuse("calls a function that is too long to write out");
  return returned(rest, { ...scope, names: new Map(scope.names).set(target.id, value) });
}

const LONGEST_INLINED = 400;

/** A function that works on arrays as it stands is still called. Another is written out. */
function ownCall(call: Call, callee: FunctionDef, scope: Scope): Vector {
  const { job } = scope;
  const shown = `\`${callee.name}\``;
  const reason = whyImpure(callee, job.program.knowledge);
  if (reason) refuse(`calls ${shown}, which ${reason}`);
  if (
    descendants(callee.body, "Call").some(
      ({ func }) => dottedName(func)?.split(".").at(-1) === callee.name && !fullName(func),
    ) ||
    (scope.inlined ?? 0) > 3
  )
    refuse(`calls ${shown}, which calls itself`);
  refuseOverflow(job.program, callee);
  const isOnSelf = is(call.func, "Attribute") && is(callee.parent, "ClassDef");
  const parameters = callee.args.filter(
    (each, at) => !(isOnSelf && at === 0 && each.name === "self"),
  );
  const given = parameters.map((parameter) => {
    const [argument, more] = argumentsFor(call, callee, parameter);
    if (!argument || more) refuse(`calls ${shown} with arguments that are not plain`);
    return vectorOf(argument, scope);
  });
  const names = new Map(parameters.map(({ name }, at) => [name, given[at]]));
  const inner = { ...scope, names, unset: new Set<string>(), inlined: (scope.inlined ?? 0) + 1 };
  const result = returned(callee.body, inner);

  const takesArrays = descendants(callee.body).every((node) => {
    if (is(node, "Call"))
      return (
        /^(?:abs$|numpy\.|torch\.)/.test(calledName(node) ?? "") ||
        !descendants(node, "Name").some(({ id }) => variableOf(id, node).scope === callee)
      );
    return isStatement(node)
      ? !is(node, "If")
      : !is(node, "IfExp", "BoolOp", "Compare", "Subscript");
  });
  if (
    takesArrays &&
    call.args.length === given.length &&
    !given.some(({ axes }) => axes.includes(ROW))
  ) {
    const direct = mapped(given, job, (codes) => `${codeOf(call.func)}(${codes.join(", ")})`);
    if (direct.axes.length === result.axes.length)
      return {
        ...direct,
        element: result.element,
        isNative: result.isNative,
        isView: result.isView,
      };
  }
  const meansTheSame = (name: NodeOf<"Name">): boolean => {
    const variable = variableOf(name.id, name);
    if (variable.scope === callee)
      return (
        name.id !== "self" || (is(call.func, "Attribute") && dottedName(call.func.value) === "self")
      );
    if (moduleOf(callee) === moduleOf(job.at)) return variable === variableOf(name.id, job.at);
    return (
      !!fullName(name) &&
      is(name.parent?.parent, "Call") &&
      name.parent.parent.func === name.parent &&
      result.code.split(`${name.id}.`).length === 1
    );
  };
  if (!descendants(callee.body, "Name").every(meansTheSame))
    refuse(`calls ${shown}, whose names mean other things here`);
  return result;
}

export function vectorOf(node: Expression, scope: Scope): Vector {
  const { job } = scope;
  const drawn = job.draws.get(node);
  if (drawn) return scope.mask ? refuse("draws random numbers in only some trips") : drawn;
  if (isUniform(node, scope)) return uniform(node, scope);
  switch (node.kind) {
    case "Name": {
      const value = scope.names.get(node.id)!;
      const axis = scope.axes.find(({ counter }) => counter === node.id && !scope.inlined);
      if (!axis) return { ...value, isView: true };
      axis.isCounted = true;
      return axis.isInline ? { ...value, code: counted(axis, scope) } : value;
    }
    case "Subscript":
      return placeOf(node, scope, vectorOf);
    case "BinOp":
      return arithmetic(vectorOf(node.left, scope), node.op, vectorOf(node.right, scope), scope);
    case "UnaryOp": {
      if (node.op === "not") return truthOf(node, scope);
      const value = vectorOf(node.operand, scope);
      if (value.element === "bool") refuse("does arithmetic on booleans");
      return mapped([value], job, ([code]) => `${node.op}${operand(code, "~")}`);
    }
    case "Compare": {
      if (node.ops.some((op) => /[a-z]/.test(op))) break;
      const sides = [node.left, ...node.comparators].map((each) => vectorOf(each, scope));
      const tests = node.ops.map((op, at) =>
        mapped(
          sides.slice(at, at + 2),
          job,
          ([a, b]) => `${operand(a, "==")} ${op} ${operand(b, "==")}`,
          "bool",
        ),
      );
      return tests.reduce((a, b) => binary(a, "&", b, job));
    }
    case "BoolOp":
      if (numericOf(job.program, node)?.element !== "bool") break;
      return truthOf(node, scope);
    case "IfExp":
      return conditional(
        node.test,
        (inner) => vectorOf(node.body, inner),
        (inner) => vectorOf(node.orelse, inner),
        scope,
      );
    case "Attribute":
      if (!/^(?:real|imag)$/.test(node.attr)) break;
      return mapped(
        [vectorOf(node.value, scope)],
        job,
        ([code]) => member(code, `.${node.attr}`),
        "float",
      );
    case "Call": {
      const [callee, other] = functionsOf(node.func, job.program.knowledge);
      if (callee && !other && callee.name !== "__init__") return ownCall(node, callee, scope);
      const [terms] = node.args;
      const isSum = calledName(node) === "sum" && node.children.length === 2;
      if (isSum && is(terms, "GeneratorExp", "ListComp")) return summed(terms, scope);
      return libraryCall(node, scope, vectorOf);
    }
  }
  return refuse(`has an expression on line ${node.line} with no form for whole arrays`);
}
