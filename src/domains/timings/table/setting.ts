/** The roles that the user gives: in the columns' order, or each as HEADING:ROLE or NUMBER:ROLE. */
import { formatNames, formatParameter, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { nameOfColumn, ROLES, type Role } from "../roles";
import type { Column } from "./column";

const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, "");

export function rolesGiven(
  file: string,
  columns: readonly Column[],
  items: readonly string[] = [],
): Map<number, Role> {
  const refuse = (cause: string): Error =>
    fileError(file, null, `in ${formatParameter("Columns", "columns")}, ${cause}`);
  const headings = columns.map(({ heading }, index) => nameOfColumn(heading, index));
  const given = new Map<number, Role>();
  for (const [position, item] of items.entries()) {
    if (item === "") continue;
    const [, name, word] = /^(?:(.*)[:=])?(.*)$/s.exec(item) ?? [];
    const role = ROLES.find((each) => plain(each) === plain(word));
    if (!role) throw refuse(`${quote(word)} is no role. The roles are ${ROLES.join(", ")}.`);
    const headed = name
      ? headings.findIndex((heading) => plain(heading) === plain(name))
      : position;
    const index = /^\d+$/.test(name ?? "") ? Number(name) - 1 : headed;
    if (!columns[index])
      throw refuse(`${quote(item)} fits no column. The columns are ${formatNames(headings, 20)}.`);
    given.set(index, role);
  }
  return given;
}
