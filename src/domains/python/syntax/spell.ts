/** How to write a library's name in the user's file, in the user's style of import. */
import { insertAfter, insertBefore, type Edit } from "./edit";
import { meaningOf } from "./imports";
import { blockOf, contains, descendants, is, moduleOf } from "./query";
import { freshName, variableOf } from "./scopes";
import type { Node, Statement } from "./tree";
import { BUILTINS } from "./vocabulary";

export interface Spelling {
  text: string;
  /** They add the import, if one is needed. */
  edits: Edit[];
}

const NICKNAMES = new Map([
  ["numpy", "np"],
  ["pandas", "pd"],
]);
/** Importing these gives their submodules too. */
const WHOLE_PACKAGES = /^(?:numpy|torch|pandas|os|datetime|itertools)(?=\.)/;

/** For code that goes at or after `at`. `name` is a builtin, or a module's member in full. */
export function spell(name: string, at: Node): Spelling {
  if (BUILTINS.has(name)) {
    return meaningOf(name, at) === name ? { text: name, edits: [] } : spell(`builtins.${name}`, at);
  }
  const module = moduleOf(at);
  const cut = name.lastIndexOf(".");
  const [home, member] = [name.slice(0, cut), name.slice(cut + 1)];
  const needed = WHOLE_PACKAGES.exec(name)?.[0] ?? home;
  const aliases = descendants(module, "alias").filter(
    (alias) => alias.to <= at.from && contains(blockOf(alias.parent as Statement), at),
  );
  const spellings = aliases.flatMap((alias) => {
    const isStar = alias.name === "*";
    const local = isStar ? member : (alias.asname ?? alias.name.split(".")[0]);
    const meaning = meaningOf(local, at);
    if (!meaning || !`${name}.`.startsWith(`${meaning}.`)) return [];
    const loaded = is(alias.parent, "Import") ? alias.name : meaning;
    return `${loaded}.`.startsWith(`${needed}.`) ? local + name.slice(meaning.length) : [];
  });
  if (spellings.length > 0)
    return { text: spellings.sort((a, b) => a.length - b.length)[0], edits: [] };

  const styles = aliases.map(({ parent }) => parent);
  const picksMembers = styles.some((each) => is(each, "ImportFrom") && each.module === home);
  const isFree = freshName(at, member) === member;
  if (isFree && (picksMembers || needed.includes("."))) {
    return { text: member, edits: addImport(`from ${home} import ${member}`, at) };
  }
  const wanted = NICKNAMES.get(needed) ?? needed.split(".").at(-1)!;
  const isUnset = variableOf(wanted, at).definitions.length === 0;
  const local = isUnset || meaningOf(wanted, at) === needed ? wanted : freshName(at, wanted);
  const statement = local === needed ? `import ${needed}` : `import ${needed} as ${local}`;
  return { text: local + name.slice(needed.length), edits: addImport(statement, at) };
}

/** After the last import above, since what comes before that may be setting it up. */
function addImport(code: string, at: Node): Edit[] {
  const { body } = moduleOf(at);
  const above = body.filter((statement) => statement.to <= at.from);
  const [first] = above;
  const docstring = is(first, "Expr") && is(first.value, "Constant") ? first : undefined;
  const last = above.findLast((statement) => is(statement, "Import", "ImportFrom")) ?? docstring;
  const edits = last ? insertAfter(last, code) : insertBefore(body[0], code);
  return edits.map((edit) => ({ ...edit, rank: Number.MIN_SAFE_INTEGER }));
}
