/** Parses a file of Python. */
import { scan } from "./scan";
import { attempt, statementsOf } from "./statements";
import { fieldsOf, isNode, make, type Expression, type Module, type Node } from "./tree";

const MAX_LENGTH = 2_000_000;
/** So that code which walks the tree may recurse. */
const MAX_DEPTH = 600;

/** Null if its strings, brackets or blocks are not Python's, or it is absurdly long or nested. */
export function parseModule(file: string, text: string): Module | null {
  if (text.length > MAX_LENGTH) return null;
  return attempt(() => {
    const scanned = scan(text);
    const fields = { file, text, body: statementsOf(text, scanned), comments: scanned.comments };
    const module = make("Module", { from: 0, to: text.length }, fields);
    link(module, lineNumbers(text), 0);
    return module;
  });
}

/** Null unless the code is one expression. */
export function parseExpression(code: string): Expression | null {
  const body = parseModule("", code)?.body;
  return body?.length === 1 && body[0].kind === "Expr" ? body[0].value : null;
}

/** The line of each offset. */
function lineNumbers(text: string): Uint32Array {
  const lines = new Uint32Array(text.length + 1);
  for (let at = 0, line = 1; at <= text.length; at++) {
    lines[at] = line;
    if (text[at] === "\n" || (text[at] === "\r" && text[at + 1] !== "\n")) line++;
  }
  return lines;
}

function link(node: Node, lines: Uint32Array, depth: number): void {
  if (depth > MAX_DEPTH) throw new SyntaxError("The tree is too deep");
  node.line = lines[node.from];
  node.endLine = lines[Math.max(node.from, node.to - 1)];
  node.children = fieldsOf(node)
    .flat(2)
    .filter(isNode)
    .sort((a, b) => a.from - b.from);
  for (const child of node.children) {
    child.parent = node;
    link(child, lines, depth + 1);
  }
}
