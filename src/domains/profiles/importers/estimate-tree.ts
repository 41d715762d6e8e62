/**
 * cProfile and its like record who called whom, not stacks. This assumes that a function divides its time among
 * its callees in the same way whoever called it. A call back into the stack is left out, since its
 * time is already counted there.
 */
import { groupEdges, type Edge } from "../../../analysis/call-graph";
import { allRows, CallPath, emptyTree, mergeStacks } from "../../../analysis/call-tree";
import { sum } from "../../../analysis/statistics";
import type { CallTree } from "../../../report/schema";
import type { FunctionRow, Profile } from "../profile";

/** The paths through a graph can be exponentially many. */
const NARROWEST_SHARE = 2e-5;
const MAX_ROWS = 200_000;

interface Node {
  frame: number;
  depth: number;
  duration: number;
  calls: number;
}

/** A root has calls that no edge explains. It may have callers too: imports call `exec` again. */
function rootsOf(functions: readonly FunctionRow[], edges: readonly Edge[]): Node[] {
  const incoming = groupEdges(edges, "callee");
  return functions.flatMap(({ frame, total, calls, primitiveCalls = 0 }) => {
    const callers = incoming[frame] ?? [];
    if (calls === null) {
      const duration = total - sum(callers.map((edge) => edge.total));
      return duration > 0 ? [{ frame, depth: 0, duration, calls: 0 }] : [];
    }
    const outside = calls - sum(callers.map((edge) => edge.calls));
    if (outside <= 0) return [];
    const explained = outside >= primitiveCalls ? 0 : sum(callers.map((edge) => edge.total));
    return [{ frame, depth: 0, duration: Math.max(0, total - explained), calls: outside }];
  });
}

function fitInto(nodes: readonly Node[], room: number): Node[] {
  const wanted = sum(nodes.map(({ duration }) => duration));
  const scale = wanted > room ? room / wanted : 1;
  return nodes.map((node) => ({ ...node, duration: node.duration * scale }));
}

function estimateTree(
  functions: readonly FunctionRow[],
  edges: readonly Edge[],
  total: number,
): CallTree {
  const rows = new Map(functions.map((row) => [row.frame, row]));
  const outgoing = groupEdges(edges, "caller");
  const tree = emptyTree();
  const path = new CallPath();
  const pending = fitInto(rootsOf(functions, edges), total);
  for (let node = pending.pop(); node; node = pending.pop()) {
    const row = rows.get(node.frame);
    if (!row || node.duration <= total * NARROWEST_SHARE) continue;
    path.enter(node.frame, node.depth);
    tree.frame.push(node.frame);
    tree.depth.push(node.depth);
    tree.duration.push(node.duration);
    tree.calls.push(row.calls === null ? 0 : Math.max(1, Math.round(node.calls)));
    if (tree.frame.length > MAX_ROWS || row.total === 0) continue;

    const share = Math.min(1, node.duration / row.total);
    const shareOfCalls = Math.min(1, node.calls / (row.primitiveCalls || 1));
    const children = (outgoing[node.frame] ?? [])
      .filter(({ callee }) => !path.has(callee))
      .map((edge) => ({
        frame: edge.callee,
        depth: node.depth + 1,
        duration: edge.total * share,
        calls: edge.calls * shareOfCalls,
      }));
    const room = Math.max(0, node.duration - row.self * share);
    // A script is run by `exec`, and so are the modules that it imports, whose time it holds already.
    const script = node.depth === 0 && children.find(({ duration }) => duration >= 0.999 * room);
    const isReentered = script && row.calls !== (row.primitiveCalls ?? null);
    for (const child of fitInto(isReentered ? [script] : children, room)) pending.push(child);
  }
  return mergeStacks([allRows(tree)]);
}

export function withEdges(profile: Profile, edges: Edge[]): Profile {
  const tree = estimateTree(profile.functions, edges, profile.total ?? 0);
  return { ...profile, tree, edges, estimated: true };
}
