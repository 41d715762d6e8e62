/** Whether a statement's time goes to the interpreter, since it works on a few numbers at a time. */
import type { Program } from "../../program/program";
import type { Value } from "../../recording";
import { functionsOf } from "../../syntax/aliases";
import { DESCRIPTIONS, RANDOM_METHODS } from "../../syntax/library";
import { descendants, dottedName, is, isExpression, isStatement, keyOf } from "../../syntax/query";
import type { Call, Expression, Node, Statement } from "../../syntax/tree";
import { words } from "../../syntax/vocabulary";
import { numericOf, REDUCTIONS, seenValue, sizeOf, TO_BOOL, TO_FLOAT, TO_SAME } from "./numeric";

export type Operand = Value & { name: string };

export interface ScalarWork {
  operands: Operand[];
  /** It does arithmetic, compares, or moves elements, and is not only a loop's head or a call. */
  computes: boolean;
  hasFloats: boolean;
  isTensor: boolean;
}

/** Up to here a call costs more than its arithmetic: always, and for a row or a window. */
const FEW_ELEMENTS = 32;
const SHORT_ROW = 256;
/** A run that takes longer holds real work, even on a busy machine. */
const SLOWEST_SECONDS = 2e-4;
const SLOWEST_UNSIZED_SECONDS = 2e-5;

const BUILTINS = words(`abs min max sum int float complex bool round pow divmod len range enumerate
  zip reversed any all ord list`);
const OTHERS = words(`dot cross outer array asarray tensor zeros ones zeros_like copy clone item
  append round mod conj count_nonzero float64 float32 sigmoid relu pow size stack product
  combinations ndindex ndenumerate`);
const LIGHT = [TO_FLOAT, TO_BOOL, TO_SAME, REDUCTIONS, RANDOM_METHODS, OTHERS];

/** Of a loop or an `if`, the head alone. */
export const headOf = (statement: Statement): Node[] =>
  statement.children.filter((child) => !isStatement(child));

const isOwn = (program: Program, { func }: Call): boolean =>
  functionsOf(func, program.knowledge).length > 0 && !seenValue(program, func)?.compiled;

function isLight(program: Program, call: Call): boolean {
  if (isOwn(program, call)) return true;
  const full = program.nameOfCall(call);
  if (full && (BUILTINS.has(full) || /^(?:c?math|random)\./.test(full))) return true;
  if (full === "numpy.append" || (full && !/^(?:numpy|torch|itertools)\./.test(full))) return false;
  const name = full?.split(".").at(-1) ?? (is(call.func, "Attribute") ? call.func.attr : "");
  return LIGHT.some((names) => names.has(name));
}

function isForeign(program: Program, node: Expression): boolean {
  if (is(node, "JoinedStr", "Dict", "Set", "DictComp", "SetComp", "Await")) return true;
  if (node.kind === "Call") return !isLight(program, node);
  if (node.kind === "Compare") return node.ops.some((op) => op.endsWith("in"));
  const value = seenValue(program, node);
  if (!value) return false;
  if (/frame|series|dataset|sparse|set/.test(value.kind) || value.dtype === "object") return true;
  const index = is(node.parent, "Subscript") && node.parent.value === node && node.parent;
  if (value.kind === "dict") return !index || index.ctx !== "load";
  if (value.kind === "text")
    return is(node.parent, "BinOp", "AugAssign") || (!!index && is(index.slice, "Slice"));
  const isOperand = is(node.parent, "BinOp", "AugAssign");
  return isOperand && /other|list|tuple/.test(value.kind);
}

/** Whether the statement computes with all of it, and does not only pick from it or hand it on. */
function isWorkedOn(program: Program, node: Expression): boolean {
  const parent = node.parent!;
  if (is(parent, "Subscript")) return parent.value !== node;
  if (is(parent, "Attribute")) return !DESCRIPTIONS.has(parent.attr) && parent.attr !== "append";
  if (is(parent, "Call"))
    return (
      !isOwn(program, parent) &&
      !/^(?:len|zip|enumerate|reversed)$/.test(program.nameOfCall(parent) ?? "")
    );
  return !is(parent, "For", "comprehension", "Return", "Tuple", "keyword");
}

/** Null if it does anything else. */
export function scalarWorkOf(program: Program, statement: Statement): ScalarWork | null {
  if (/Import|Def|With|Try|Opaque/.test(statement.kind)) return null;
  const nodes = descendants(headOf(statement)).filter(isExpression);
  if (nodes.some((node) => isForeign(program, node))) return null;

  const numerics = nodes.flatMap((node) => {
    const numeric = numericOf(program, node);
    return numeric ? [{ node, ...numeric }] : [];
  });
  const worked = numerics.filter(({ node }) => isWorkedOn(program, node));
  const isPicked = nodes.some((node) => is(node, "Subscript"));
  if (worked.some((each) => sizeOf(each) > (isPicked ? SHORT_ROW : FEW_ELEMENTS))) return null;
  const isTensor = numerics.some(({ holder }) => holder === "torch");
  const isSized = worked.every((each) => sizeOf(each) <= FEW_ELEMENTS);
  const { trips } = program.tripsOf(statement);
  const seconds = program.activitiesIn(statement, "self").reduce((all, { own, threadSeconds }) => {
    const isHead = !("body" in statement) || own?.line === statement.line;
    return all + (isHead ? threadSeconds : 0);
  }, 0);
  const slowest = (isSized ? SLOWEST_SECONDS : SLOWEST_UNSIZED_SECONDS) * (isTensor ? 5 : 1);
  if (trips > 0 && seconds / trips > slowest) return null;

  const operands = numerics.flatMap(({ node, shape }) => {
    const [name, value] = [dottedName(node), keyOf(node) && seenValue(program, node)];
    return name && value && shape.length > 0 ? [{ ...value, name }] : [];
  });
  const acts = nodes.some((node) => is(node, "BinOp", "Compare", "Subscript", "Call"));
  return {
    operands,
    computes: !is(statement, "For") && numerics.length > 0 && (acts || is(statement, "AugAssign")),
    hasFloats: numerics.some(({ element }) => element === "float" || element === "complex"),
    isTensor,
  };
}
