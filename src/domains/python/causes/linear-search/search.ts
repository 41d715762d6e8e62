/** The ways in which code looks through a sequence for one key. */
import { calledName } from "../../syntax/imports";
import { contains, descendants, is, statementOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import type { Expression, Node, NodeOf } from "../../syntax/tree";

export interface Search {
  by: "in" | "index" | "count" | "remove" | "where" | "scan";
  /** The comparison or call, or for a scan its loop or generator. */
  node: Node;
  haystack: Expression;
  needle: Expression;
  /** Of a scan: what it compares of each item. */
  key?: Expression;
}

/** The parts of a scan that say what is searched, and with which variables. */
type Scan = NodeOf<"For" | "comprehension">;

function testOf(scan: Scan): Expression | null {
  if (is(scan, "comprehension")) {
    const { parent } = scan;
    const isAsked =
      is(parent, "GeneratorExp", "ListComp") &&
      /^(?:any|sum)$/.test(calledName(parent.parent) ?? "");
    return scan.ifs[0] ?? (isAsked && parent.generators.length === 1 ? parent.elt : null);
  }
  const [only, more] = scan.body;
  return is(only, "If") && !more && only.orelse.length === 0 ? only.test : null;
}

function scanOf(scan: Scan): Search[] {
  const whole = testOf(scan);
  const test = is(whole, "BoolOp") && whole.op === "and" ? whole.values[0] : whole;
  if (!is(test, "Compare") || test.ops.join() !== "==") return [];
  const isOfItem = (side: Expression): boolean =>
    descendants(side, "Name").some((name) =>
      variableOf(name.id, name).definitions.some((each) => contains(scan.target, each)),
    );
  const sides = [test.left, test.comparators[0]];
  const [key, needle] = [sides.find(isOfItem), sides.find((side) => !isOfItem(side))];
  const isLookup =
    key &&
    needle &&
    descendants(needle, "Name").length > 0 &&
    descendants(key, "BinOp").length === 0;
  return isLookup ? [{ by: "scan", node: scan, haystack: scan.iter, needle, key }] : [];
}

export function searchesAt(node: Node): Search[] {
  if (is(node, "For", "comprehension")) return scanOf(node);
  if (is(node, "Compare") && node.ops.length === 1 && node.ops[0].endsWith("in"))
    return [{ by: "in", node, haystack: node.comparators[0], needle: node.left }];
  if (!is(node, "Call") || node.args.length !== 1 || node.keywords.length > 0) return [];
  const [{ func }, [argument]] = [node, node.args];
  if (/^numpy\.(?:where|nonzero|flatnonzero|argwhere|argmax)$/.test(calledName(node) ?? "")) {
    if (!is(argument, "Compare") || argument.ops.join() !== "==") return [];
    const [left, right] = [argument.left, argument.comparators[0]];
    return [
      [left, right],
      [right, left],
    ].map(([haystack, needle]) => ({ by: "where", node, haystack, needle }));
  }
  const by =
    is(func, "Attribute") &&
    (["index", "count", "remove"] as const).find((each) => each === func.attr);
  return by ? [{ by, node, haystack: func.value, needle: argument }] : [];
}

/** The code whose time is the search's. Of a loop, that is its head and its test. */
export function regionOf({ node }: Search): Node[] {
  if (is(node, "For")) return [node.iter, testOf(node)!];
  const statement = statementOf(node);
  if (is(statement, "If", "While")) return [statement.test];
  return is(statement, "For") ? [statement.iter] : [statement];
}
