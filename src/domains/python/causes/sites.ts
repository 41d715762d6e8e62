/** The places in the hot code where a detector looks, and how they are grouped. */
import { libraryCallsOf, secondsOf, type Program } from "../program/program";
import type { Call } from "../program/steps";
import { ancestors, contains, descendants, enclosingFunction } from "../syntax/query";
import { enclosingLoops, is, isComprehension, isExpression, isStatement } from "../syntax/query";
import { repeatedPart, statementOf, type Region } from "../syntax/query";
import type { Expression, Loop, Node, Statement } from "../syntax/tree";

/** A statement's own, and not those of its body. */
export const expressionsOf = (statement: Statement): Expression[] =>
  descendants(
    statement.children.filter((child) => !isStatement(child) && !is(child, "ExceptHandler")),
  ).filter(isExpression);

/** What runs on a statement's own lines, without its body. */
export const headOf = (statement: Statement): Node[] =>
  "body" in statement ? statement.children.filter((child) => !isStatement(child)) : [statement];

export const hotExpressions = (program: Program): Expression[] =>
  program.hot.flatMap(({ statement }) => expressionsOf(statement));

/** How often a node ran. A call that spans lines is counted on any of them. */
export function timesRun(program: Program, node: Node): { trips: number; estimated: boolean } {
  const [own, whole] = [node, statementOf(node)].map((each) => program.tripsOf(each));
  const { trips, estimated } = own.trips >= whole.trips ? own : whole;
  return { trips, estimated };
}

/** The time in a library's Python code, also below the user's functions that the region calls. */
export const secondsBelow = (
  program: Program,
  region: Region,
  matches: (call: Call) => boolean,
): number =>
  secondsOf(program.activitiesIn(region).filter((each) => libraryCallsOf(each).some(matches)));

/** The outermost loop around a node in its function, or else that function, or else its statement. */
export const homeOf = (node: Node): Node =>
  enclosingLoops(node).findLast((loop) => !isComprehension(loop)) ??
  enclosingFunction(node) ??
  statementOf(node);

export function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const keys = items.map(keyOf);
  return [...new Set(keys)].map((key) => items.filter((_, at) => keys[at] === key));
}

export function byHome<Site>(sites: Site[], nodeOf: (site: Site) => Node): Site[][] {
  return groupedBy(sites, (site) => homeOf(nodeOf(site))).map((group) =>
    group.sort((a, b) => nodeOf(a).from - nodeOf(b).from),
  );
}

export const statementsOf = (nodes: Node[]): Statement[] => [...new Set(nodes.map(statementOf))];

export const hottest = (program: Program, statements: Statement[]): Statement =>
  statements.toSorted((a, b) => program.secondsIn(b) - program.secondsIn(a))[0];

/** Whether some trips of a loop may not reach a node. Inner loops are taken to run. */
export function isSkippable(node: Node, loop: Loop): boolean {
  const path = [node, ...ancestors(node)];
  const isGuarded = path.slice(1, path.indexOf(loop)).some((above, at) => {
    if (is(above, "If", "IfExp", "While")) return path[at] !== above.test;
    return is(above, "BoolOp") ? path[at] !== above.values[0] : is(above, "Try", "Lambda");
  });
  if (isComprehension(loop))
    return isGuarded || loop.generators.some(({ ifs }) => ifs[0] && !contains(ifs[0], node));
  const exits = descendants(repeatedPart(loop), "Break", "Continue", "Return");
  return isGuarded || exits.some(({ from }) => from < node.from);
}

/** The loops of its function before which an expression could be evaluated, the outermost last. */
export function loopsToLeave(node: Node, isInvariant: (loop: Loop) => boolean): Loop[] {
  const loops = enclosingLoops(node);
  const isInLambda = ancestors(node).some((each) => is(each, "Lambda"));
  const end = isInLambda ? 0 : loops.findIndex((loop) => !isInvariant(loop));
  // Code can go only before a statement, so not between two comprehensions of one.
  const isFirst = (loop: Loop): boolean =>
    !isComprehension(loop) || !enclosingLoops(loop).some(isComprehension);
  return (end < 0 ? loops : loops.slice(0, end)).filter(isFirst);
}

export const isInTry = (node: Node): boolean =>
  ancestors(node).some((each) => is(each, "Try") && each.handlers.length > 0);
