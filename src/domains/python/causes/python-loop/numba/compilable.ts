/** Whether Numba can compile some code, and would give the same answer. */
import type { Program } from "../../../program/program";
import { functionsOf } from "../../../syntax/aliases";
import { whyChanged } from "../../../syntax/effects";
import { fullName } from "../../../syntax/imports";
import {
  descendants,
  dottedName,
  is,
  isStatement,
  moduleOf,
  type Region,
} from "../../../syntax/query";
import { variableOf } from "../../../syntax/scopes";
import type { Call, Expression, FunctionDef, Node } from "../../../syntax/tree";
import { words } from "../../../syntax/vocabulary";
import { numericOf, seenValue, TO_BOOL, TO_FLOAT, TO_SAME } from "../numeric";
import { refuse } from "../obstacle";
import { refuseOverflow } from "../overflow";

const SYNTAX = words(`For While If Assign AugAssign Expr Pass Break Continue Return BoolOp BinOp
  UnaryOp IfExp Compare Call keyword Constant Attribute Subscript Name Tuple List Slice ListComp
  comprehension`);
const BUILTINS = words(
  "range len abs min max int float complex bool round enumerate zip divmod pow",
);
const MATH =
  words(`asin acos atan atan2 asinh acosh atanh floor ceil trunc pow erf erfc gamma lgamma
  gcd`);
const MAKERS = words("zeros ones empty full zeros_like ones_like empty_like full_like array");
/** With no keyword but `dtype`. Numba sums in plain order, which moves only the last digits. */
const NUMPY = words(`sum mean std var min max argmin argmax prod cumsum any all dot copy arange
  linspace linalg.norm cross outer searchsorted float64 int64`);
const METHODS = words(
  "sum mean std var min max argmin argmax any all copy item append astype conjugate",
);
/** Numba draws these from the very generator that it is given, with NumPy's algorithms. */
const DRAWS = words(`random uniform normal standard_normal exponential standard_exponential integers
  poisson gamma beta lognormal`);
const ATTRIBUTES = words("shape size ndim dtype real imag T");
const ELEMENTWISE = [TO_FLOAT, TO_BOOL, TO_SAME];

const isGenerator = (program: Program, node: Node): boolean =>
  seenValue(program, node)?.type === "numpy.Generator";

/** Whether compiled code can be given it as it is. */
export function isPassable(program: Program, node: Expression): boolean {
  const value = seenValue(program, node);
  if (value?.type === "str" || isGenerator(program, node)) return true;
  const numeric = numericOf(program, node);
  if (!numeric || numeric.holder === "torch" || value?.dtype === "float16") return false;
  return value?.kind === "tuple"
    ? value.items?.length === 1 && numeric.shape.length === 1
    : value?.kind !== "list";
}

function refuseCall(program: Program, call: Call): void {
  const { func, args, keywords } = call;
  const full = fullName(func) ?? "";
  const name = full.replace(/^\w+\./, "");
  const shown = `\`${dottedName(func) ?? (is(func, "Attribute") ? func.attr : "a computed function")}\``;
  if (/^(?:numpy\.)?random\./.test(full))
    refuse(
      `calls ${shown}, for which Numba keeps other random numbers; it does share those of a \`numpy.random.Generator\``,
    );
  let isKnown = BUILTINS.has(full) && keywords.length === 0;
  if (/^c?math\./.test(full)) isKnown = MATH.has(name) || TO_FLOAT.has(name) || TO_BOOL.has(name);
  else if (full.startsWith("numpy.")) {
    const isOnNumber = name === "clip" && !numericOf(program, args[0])?.shape.length;
    const needsBlas = /dot|linalg/.test(name) && !program.hasPackage("scipy");
    const isListed = [...ELEMENTWISE, MAKERS, NUMPY].some((names) => names.has(name));
    const takesKeywords = keywords.every(({ arg }) => arg === "dtype");
    isKnown = isListed && takesKeywords && !isOnNumber && !needsBlas;
  } else if (!full && is(func, "Attribute")) {
    isKnown = isGenerator(program, func.value)
      ? DRAWS.has(func.attr) && (func.attr !== "integers" || args.length > 1)
      : METHODS.has(func.attr) && keywords.length === 0;
  }
  if (!isKnown) refuse(`calls ${shown} in a way that Numba does not compile`);
}

/** Numba takes a global's value once, when it compiles, and keeps it in its cache. */
function refuseGlobals(program: Program, definition: FunctionDef): void {
  for (const name of descendants(definition.body, "Name")) {
    const { scope, definitions } = variableOf(name.id, name);
    if (!is(scope, "Module") || fullName(name)?.match(/^(?:c?math|numpy)\b|^\w+$/)) continue;
    if (functionsOf(name, program.knowledge).length > 0) continue;
    if (
      definitions.length !== 1 ||
      !isFixed(name) ||
      whyChanged(
        name,
        moduleOf(name).body.filter(({ from }) => from > definitions[0].to),
        program.knowledge,
      )
    )
      refuse(`needs \`${definition.name}\` compiled, which would freeze the global \`${name.id}\``);
  }
}

/** Whether the file's text alone gives its value, so that a cache cannot go stale. */
function isFixed(node: Node, hops = 0): boolean {
  return descendants(node, "Name", "Call", "List", "Dict").every((each) => {
    if (is(each, "List")) return is(each.parent, "Call", "List");
    if (is(each, "Call"))
      return /^(?:math\.\w+|numpy\.(?:sqrt|exp|log|array|linspace|arange)|int|float)$/.test(
        fullName(each.func) ?? "",
      );
    if (!is(each, "Name")) return false;
    if (/^(?:math|numpy|int|float)\b/.test(fullName(each) ?? "")) return true;
    const [only, more] = variableOf(each.id, each).definitions;
    const statement = only && (is(only.parent, "Tuple") ? only.parent : only).parent;
    return (
      !more &&
      hops < 5 &&
      is(statement, "Assign", "AnnAssign") &&
      is(statement.parent, "Module") &&
      !!statement.value &&
      isFixed(statement.value, hops + 1)
    );
  });
}

/**
 * Refuses what Numba cannot compile. Gives the user's functions that must be compiled with it.
 * `isGiven` tells the attributes, such as `self.rate`, that will be passed in.
 */
export function helpersOf(
  program: Program,
  region: Region,
  isGiven: (node: Node) => boolean = () => false,
  helpers = new Set<FunctionDef>(),
): Set<FunctionDef> {
  refuseOverflow(program, region);
  function visit(node: Node): void {
    if (isGiven(node)) return;
    const isText = is(node, "Constant") && /None|Ellipsis|bytes/.test(node.type);
    const isSearch = is(node, "Compare") && node.ops.some((op) => /[a-z]/.test(op));
    const isNested =
      is(node.parent, "ListComp") &&
      node.parent.elt === node &&
      descendants(node, "List", "ListComp").length > 0;
    if (!SYNTAX.has(node.kind) || isText || isSearch || isNested)
      refuse(
        `has ${isStatement(node) ? "a statement" : "an expression"} on line ${node.line} that Numba does not compile`,
      );
    if (is(node, "Call")) {
      const [callee, other] = functionsOf(node.func, program.knowledge);
      if (callee && !other) {
        if (!helpers.has(callee) && !seenValue(program, node.func)?.compiled)
          addFunction(program, callee, helpers);
        if (variableOf(dottedName(node.func)?.split(".")[0] ?? "", node).scope.kind !== "Module")
          refuse(`is given the function \`${dottedName(node.func)}\``);
        return node.children.slice(1).forEach(visit);
      }
      refuseCall(program, node);
    }
    const isCalled = is(node.parent, "Call") && node.parent.func === node;
    if (is(node, "Attribute") && !isCalled && !fullName(node) && !ATTRIBUTES.has(node.attr))
      refuse(`reads the attribute \`${node.attr}\`, which Numba cannot`);
    node.children.forEach(visit);
  }
  [region].flat().forEach(visit);
  return helpers;
}

/** Adds a function that can be compiled whole, and those that it calls. */
export function addFunction(
  program: Program,
  definition: FunctionDef,
  helpers: Set<FunctionDef>,
): void {
  const { name, parent, decorators, args, body } = definition;
  if (
    !is(parent, "Module") ||
    decorators.length > 0 ||
    args.some(({ takes }) => takes !== "position")
  )
    refuse(`calls \`${name}\`, which is not a plain function`);
  const unfit = descendants(body, "Name").find(
    (each) =>
      args.some((arg) => arg.name === each.id) &&
      seenValue(program, each) &&
      !isPassable(program, each),
  );
  if (unfit) refuse(`needs \`${name}\` compiled, and Numba cannot take its \`${unfit.id}\``);
  refuseGlobals(program, definition);
  helpersOf(program, body, undefined, helpers.add(definition));
}
