/** Threads that are started one by one leave their results in a list or a dictionary. */
import { codeOf, insertAfter, insertBefore, type Edit } from "../../syntax/edit";
import { argumentOf, contains, descendants, is, statementOf } from "../../syntax/query";
import { assignedValue, frameOf, freshName, variableOf } from "../../syntax/scopes";
import { replaceExpression } from "../../syntax/substitute";
import type { Call, Expression, FunctionDef, Node, Statement } from "../../syntax/tree";
import { refuse } from "../draft";

/** As in `results[k] = x` or `results.append(x)`, which a manager's proxy passes on. */
function isStore(use: Node): boolean {
  const { parent } = use;
  if (is(parent, "Subscript"))
    return parent.value === use && is(parent.parent, "Assign") && parent.ctx === "store";
  return is(parent, "Attribute") && /^(?:append|extend|update)$/.test(parent.attr);
}

function containerOf(value: Expression | null): "list" | "dict" | null {
  if (is(value, "BinOp")) return containerOf(value.left);
  if (is(value, "List", "ListComp")) return "list";
  return is(value, "Dict", "DictComp") ? "dict" : null;
}

/** The last loop after the threads' making that waits for them. */
function joinAfter(call: Call): Statement | undefined {
  const joins = descendants(frameOf(call), "Call").filter(
    (each) =>
      is(each.func, "Attribute") &&
      each.func.attr === "join" &&
      each.args.length + each.keywords.length === 0 &&
      each.from > call.to &&
      frameOf(each) === frameOf(call),
  );
  const last = joins.at(-1);
  return (
    last &&
    (is(statementOf(last).parent, "For")
      ? statementOf(statementOf(last).parent!)
      : statementOf(last))
  );
}

/** Keeps the container that `work` knows as `name` in a manager, from its making until the threads end. */
export function throughManager(
  call: Call,
  work: FunctionDef,
  name: string,
  library: string,
): Edit[] {
  const inner = variableOf(name, work.body[0]);
  const given = argumentOf(call, 3, "args");
  const position = work.args.findIndex((each) => each.name === name);
  const outer =
    position < 0 ? inner.uses[0] : is(given, "Tuple", "List") ? given.elts[position] : null;
  const unshared = `\`${work.name}\` changes \`${name}\`, which processes would not share.`;
  if (!is(outer, "Name")) refuse(unshared);

  const { definitions, uses } = variableOf(outer.id, outer);
  const value = definitions.length === 1 ? assignedValue(definitions[0]) : null;
  const [container, join] = [containerOf(value), joinAfter(call)];
  if (!value || !container || !join || frameOf(value) !== frameOf(call)) refuse(unshared);
  const isLeftAlone = uses.every(
    (use) => contains([work, call], use) || (frameOf(use) === frameOf(call) && use.from > join.to),
  );
  const onlyStores = inner.uses.every((use) => !contains(work, use) || isStore(use));
  if (!isLeftAlone || !onlyStores || statementOf(value).parent !== join.parent) refuse(unshared);

  const manager = freshName(call, "manager");
  return [
    ...insertBefore(statementOf(value), `${manager} = ${library}.Manager()`),
    replaceExpression(value, `${manager}.${container}(${codeOf(value)})`),
    ...insertAfter(join, `${outer.id} = ${container}(${outer.id})\n${manager}.shutdown()`),
  ];
}
