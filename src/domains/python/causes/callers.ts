/** The user's calls through which a piece of code was reached. */
import type { Program } from "../program/program";
import { functionsOf } from "../syntax/aliases";
import { enclosingFunction, enclosingLoops, is, moduleOf } from "../syntax/query";
import type { Call, Loop, Node } from "../syntax/tree";
import { expressionsOf } from "./sites";

const MOST_CALLERS = 4;

/** The call of a node's function under which most of its time was spent. Null if a library made it. */
export function callerOf(program: Program, node: Node): Call | null {
  const owner = enclosingFunction(node);
  if (!owner) return null;
  const { file } = moduleOf(owner);
  const [busiest] = program.activitiesIn(node).toSorted((a, b) => b.seconds - a.seconds);
  const calls = busiest?.calls ?? [];
  const depth = calls.findIndex((call) => call.file === file && call.defined === owner.line);
  const statement = calls[depth - 1]?.library === null && program.statementAt(calls[depth - 1]);
  const isOfOwner = (each: Node): each is Call =>
    is(each, "Call") &&
    (functionsOf(each.func, program.knowledge).includes(owner) ||
      (is(each.func, "Attribute") && each.func.attr === owner.name));
  return (statement && expressionsOf(statement).find(isOfOwner)) || null;
}

/** The nearest loop of the user's that repeats a node, and the node or the call of it in that loop. */
export function drivingLoop(program: Program, node: Node): { loop: Loop; inner: Node } | null {
  let inner: Node | null = node;
  for (let hops = 0; inner && hops <= MOST_CALLERS; hops++, inner = callerOf(program, inner)) {
    const [loop] = enclosingLoops(inner);
    if (loop) return { loop, inner };
  }
  return null;
}
