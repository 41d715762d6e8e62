/** The costly statements and expressions that come out the same in every trip or call. */
import { sum } from "../../../../analysis/statistics";
import { calleesOf, perProgram } from "../../program/callers";
import { changesToResult } from "../../program/changes";
import type { Program } from "../../program/program";
import { calledName } from "../../syntax/imports";
import {
  ancestors,
  contains,
  descendants,
  dottedName,
  enclosingFunction,
} from "../../syntax/query";
import { is, isComprehension, isExpression, isStatement, statementOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import type { Expression, Node, Statement } from "../../syntax/tree";
import { timesRun } from "../sites";
import { costsOf } from "./costs";
import { isCode, isWithin, namesRead, wholeRead } from "./reads";
import { isIterator, partOf, type Repeater, type Steady } from "./steady";

export interface Piece {
  node: Expression | Statement;
  seconds: number;
  /** Something changes its value afterwards, so each trip needs a copy. */
  isChanged: boolean;
}

export interface Invariant {
  steady: Steady;
  /** The costliest first. */
  pieces: Piece[];
  /** The statements among the pieces and those that the pieces need, in order. */
  statements: Statement[];
}

/** Anything quicker is the interpreter's own cost, which moving it hardly changes. */
const LEAST_SECONDS_A_RUN = 2e-6;
const ALLOCATING =
  /^(?:numpy|torch)\.(?:(?:zeros|ones|empty|full)(?:_like)?|array|copy|eye|arange|tile)$|^(?:list|dict|set|bytearray|copy\.\w+|collections\.\w+)$/;

const costTables = perProgram(() => new Map<Statement, Map<Expression, number>>());

export function secondsOfExpression(program: Program, node: Expression): number {
  const [tables, statement] = [costTables(program), statementOf(node)];
  if (!tables.has(statement)) tables.set(statement, costsOf(program, statement));
  return sum(
    descendants(node)
      .filter(isExpression)
      .map((each) => tables.get(statement)!.get(each) ?? 0),
  );
}

/** The loops, lambdas and function that repeat a node, the innermost first. */
export function repeatersOf(node: Node): Repeater[] {
  const owner = enclosingFunction(node);
  const inner = ancestors(node).filter(
    (each): each is Repeater =>
      (is(each, "For", "While") || isComprehension(each) || is(each, "Lambda")) &&
      enclosingFunction(each) === owner &&
      contains(partOf(each), node),
  );
  return owner ? [...inner, owner] : inner;
}

function isChanged(steady: Steady, node: Expression): boolean {
  if (
    changesToResult(steady.program, node).some(
      (change) => !isWithin(node, change.node) && isWithinCaller(steady.program, node, change.node),
    )
  )
    return true;
  const targets = is(node.parent, "Assign")
    ? descendants(node.parent.targets, "Name", "Attribute").filter(({ ctx }) => ctx === "store")
    : [];
  const changed = steady.part.flatMap((each) => [...steady.effectsOf(each).mutates]);
  return targets.some((target) =>
    changed.some(
      (path) =>
        path.startsWith(`${dottedName(target)}.`) ||
        (path === dottedName(target) && is(target, "Name")),
    ),
  );
}

const isWithinCaller = (program: Program, node: Expression, change: Node): boolean =>
  !is(node, "Call") || !isWithin(calleesOf(program, node.func), change);

/** Whether making it costs much more than copying it. */
const isWorthCopying = (node: Expression): boolean =>
  descendants(node).some((each) =>
    is(each, "Call")
      ? !ALLOCATING.test(calledName(each) ?? "") &&
        !(is(each.func, "Attribute") && /^(?:copy|clone|astype|tolist)$/.test(each.func.attr)) &&
        !/^(?:len|range)$/.test(calledName(each) ?? "")
      : is(each, "BinOp") && each.op === "@",
  );

function isMovable(program: Program, node: Expression): boolean {
  const { parent } = node;
  if (is(parent, "Call") && parent.func === node && !is(node, "Call")) return false;
  if (calledName(node) === "len" && is(node, "Call") && dottedName(node.args[0])) return false;
  if (is(parent, "Expr", "withitem") || ("ctx" in node && node.ctx !== "load")) return false;
  if (is(node, "Attribute"))
    return (
      calleesOf(program, node).length > 0 || (!dottedName(node) && !is(node.value, "Subscript"))
    );
  return (
    (is(node, "Call", "BinOp", "UnaryOp", "Compare", "Subscript") || isComprehension(node)) &&
    !isIterator(program, node)
  );
}

/** `within` narrows the search to a part of a trip. */
export function invariantOf(steady: Steady, within: Node[] = steady.part): Invariant {
  const { program } = steady;
  const hot = program.hot.map(({ statement }) => statement);
  const isCostly = (node: Node, seconds: number): boolean =>
    seconds > 0.005 * program.wall &&
    seconds >
      LEAST_SECONDS_A_RUN *
        (isStatement(node) ? program.tripsOf(node).runs : timesRun(program, node).trips);

  function piecesIn(node: Node): Piece[] {
    if (is(node, "FunctionDef", "ClassDef")) return [];
    if (isStatement(node)) {
      if (!hot.some((each) => isWithin(node, each))) return [];
      const { rebinds, mutates } = steady.effectsOf(node);
      const seconds = program.secondsIn(node);
      const needed = rebinds.size + mutates.size > 0 ? steady.statementsFor(node) : null;
      if (needed?.some((each) => is(each, "Assign", "AnnAssign", "With")))
        return isCostly(node, seconds) ? [{ node, seconds, isChanged: false }] : [];
    } else if (isExpression(node) && isMovable(program, node)) {
      const seconds = secondsOfExpression(program, node);
      if (!isCostly(node, seconds)) return [];
      const piece = steady.isSteady(node) && { node, seconds, isChanged: isChanged(steady, node) };
      if (piece && (!piece.isChanged || isWorthCopying(node))) return [piece];
    }
    return node.children.flatMap(piecesIn);
  }

  const all = within.flatMap(piecesIn).sort((a, b) => b.seconds - a.seconds);
  // Moving a trifle beside the real cost would only clutter the patch.
  const pieces = all.filter(({ seconds }) => seconds > 0.05 * all[0].seconds);
  const needed = [...new Set(pieces.flatMap(({ node }) => steady.statementsFor(node)!))];
  const isInner = (node: Node): boolean =>
    needed.some((outer) => outer !== node && contains(outer, node));
  return {
    steady,
    pieces: pieces.filter(({ node }) => !isInner(node)),
    statements: needed.filter((each) => !isInner(each)).sort((a, b) => a.from - b.from),
  };
}

export const expressionPieces = ({ pieces }: Invariant): (Piece & { node: Expression })[] =>
  pieces
    .filter((piece): piece is Piece & { node: Expression } => isExpression(piece.node))
    .sort((a, b) => a.node.from - b.node.from);

/** What a piece is worked out from, in the user's names. */
export function inputsOf({ steady }: Invariant, { node }: Piece): string[] {
  const region = [...steady.statementsFor(node)!, node];
  const names = namesRead(region).filter((name) => {
    const variable = variableOf(name.id, name);
    return (
      !isCode(steady.program, name) && (steady.keyAround(name) || !steady.isMadeHere(variable))
    );
  });
  return [
    ...new Set(
      names.map((name) => dottedName(wholeRead(name))!.replace(/\.(?:T|shape|size)$/, "")),
    ),
  ];
}

/** A name for a piece's value, as in "mean_flux". */
export function stemOf(program: Program, node: Node): string {
  const statement = statementOf(node);
  const [target] = descendants(
    is(statement, "Assign") && statement.value === node
      ? statement.targets
      : isStatement(node)
        ? node
        : [],
    "Name",
    "Attribute",
  );
  const calls = descendants(node, "Call");
  const call =
    calls.find(
      ({ func }) =>
        !/^(?:sum|float|int)$/.test(is(func, "Attribute") ? func.attr : (dottedName(func) ?? "")),
    ) ?? calls[0];
  const input = namesRead(node).find((name) => !isCode(program, name));
  const words = target ? [wholeRead(target)] : [call?.func, input && wholeRead(input)];
  const parts = words.flatMap((word) =>
    is(word, "Attribute") ? word.attr : is(word, "Name") ? word.id : [],
  );
  const stem = [...new Set(parts)].join("_").toLowerCase().replace(/^_+/, "");
  return call || target ? stem || "value" : `${stem}_term`.replace(/^_/, "");
}
