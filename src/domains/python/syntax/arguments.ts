/** Edits of a call's arguments, and the place for what a call needs at the top of its module. */
import { fitted, type Edit } from "./edit";
import { ancestors, is, moduleOf } from "./query";
import type { Call, Node, Statement } from "./tree";

/** After its last argument: on lines of their own, if that has one. */
export function withKeywords(call: Call, keywords: Record<string, string>): Edit[] {
  const added = Object.entries(keywords).map(([name, code]) => `${name}=${code}`);
  const last = call.children.findLast((child) => child !== call.func);
  if (!last) return [{ from: call.to - 1, to: call.to - 1, text: added.join(", ") }];
  // A generator that is the only argument has borrowed the call's parentheses.
  if (last.to === call.to)
    return [
      { from: last.from, to: last.from, text: "(" },
      { from: call.to, to: call.to, text: `, ${added.join(", ")})` },
    ];
  const { from, to } = last.parens ?? last;
  const isOnOwnLine =
    /\n[ \t]*$/.test(moduleOf(call).text.slice(call.from, from)) && last.line > call.line + 1;
  const text = added.map((each) => `,${isOnOwnLine ? "\n" : " "}${each}`).join("");
  return [{ from: to, to, text: fitted(text, last) }];
}

/** The statement of the module that holds a node. */
export const topStatementOf = (node: Node): Statement =>
  [node, ...ancestors(node)].find(({ parent }) => is(parent, "Module")) as Statement;
