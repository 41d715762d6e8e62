/** A table of one row that is made only to be joined can be a dictionary instead. */
import { codeOf } from "../../syntax/edit";
import { calledName } from "../../syntax/imports";
import { argumentOf, descendants, is } from "../../syntax/query";
import { valueOf, variableOf } from "../../syntax/scopes";
import { substitute } from "../../syntax/substitute";
import type { Call, Expression } from "../../syntax/tree";
import type { Growth } from "./growth";

/** The call that makes the new piece a table, if nothing else uses that. */
export function tableMadeFor({ by, parts, grown }: Growth): Call | null {
  const [first, piece, more] = parts;
  if (by !== "pandas.concat" || first !== grown || !piece || more) return null;
  const isOwn = is(piece, "Name") && variableOf(piece.id, piece).uses.length === 1;
  const made = isOwn ? valueOf(piece) : piece;
  return is(made, "Call") && calledName(made) === "pandas.DataFrame" ? made : null;
}

const onlyItem = (node: Expression): Expression | null =>
  is(node, "List") && node.elts.length === 1 && !is(node.elts[0], "Starred") ? node.elts[0] : null;

/** The code of that row as a dictionary. The join must number the rows afresh. */
export function recordOf(growth: Growth): string | null {
  const [made, { join }] = [tableMadeFor(growth), growth];
  if (!made || !is(join, "Call") || made.args.length !== 1 || made.keywords.length > 0) return null;
  const renumbers = argumentOf(join, null, "ignore_index");
  if (!is(renumbers, "Constant") || !renumbers.value || join.keywords.length + join.args.length > 2)
    return null;
  const [data] = made.args;
  const row = onlyItem(data);
  if (row)
    return is(row, "Dict") ? codeOf(row) : is(valueOf(row), "Dict") ? `dict(${codeOf(row)})` : null;
  if (!is(data, "Dict") || descendants(data, "Starred").length > 0 || !data.values.every(onlyItem))
    return null;
  return substitute(data, (node) => (data.values.includes(node) ? codeOf(onlyItem(node)!) : null));
}
