import type { Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import { topStatementOf } from "../../syntax/arguments";
import { codeOf, indent, insertAfter, insertBefore, replaceStatements } from "../../syntax/edit";
import { removeStatements, type Edit } from "../../syntax/edit";
import {
  contains,
  descendants,
  dottedName,
  is,
  moduleOf,
  same,
  statementOf,
} from "../../syntax/query";
import { blockOf } from "../../syntax/query";
import { freshName } from "../../syntax/scopes";
import { spell } from "../../syntax/spell";
import { replaceExpression } from "../../syntax/substitute";
import type { Call, Expression, Loop, Node, NodeOf } from "../../syntax/tree";
import { offer, refuse, rewriteOf } from "../draft";
import { openingOf, readsOf, regionOf, type Lookup } from "../hdf5/calls";
import { isLookup, loopToLeave, nameFor } from "../hdf5/handles";
import { remembering } from "../hdf5/remembering";
import { headOf } from "../sites";
import { METADATA_CACHE } from "./rule";

const MOST_OPEN_FILES = 64;
const MOST_OPEN_OBJECTS = 1024;

/** What a file is bound to, by `with` or by assignment. */
function handleOf({ parent }: Call): Expression | null {
  if (is(parent, "withitem")) return parent.optionalVars;
  return is(parent, "Assign") ? parent.targets[0] : null;
}

export function raiseMetadataCache(program: Program, lookup: Lookup): Rewrite {
  if ((lookup.heap?.bytes ?? 0) >= METADATA_CACHE.most)
    refuse("The group's names exceed the largest cache, so the file has to change.");
  const opening = openingOf(program, lookup);
  if (!opening) refuse("The call of h5py.File that opens the file was not found.");
  const [statement, handle] = [statementOf(opening), handleOf(opening)];
  const config = freshName(opening, "cache_config");
  const raising = (file: string): string =>
    [
      `${config} = ${file}.id.get_mdc_config()`,
      `${config}.max_size = ${METADATA_CACHE.most >> 20} << 20  # Room for the names of the widest group.`,
      `${file}.id.set_mdc_config(${config})`,
    ].join("\n");
  const title = "Raise HDF5's metadata cache, so that it holds the group's names";
  const [named, fresh] = [handle && dottedName(handle), freshName(opening, "h5_file")];
  const edits = !named
    ? [
        insertBefore(statement, `${fresh} = ${codeOf(opening)}\n${raising(fresh)}`),
        replaceExpression(opening, fresh),
      ]
    : is(statement, "With")
      ? insertBefore(statement.body[0], raising(named))
      : insertAfter(statement, raising(named));
  return rewriteOf(title, { at: opening, edits });
}

/** The outermost lookups in a region. */
const lookupsIn = (program: Program, region: readonly Node[]): NodeOf<"Subscript">[] =>
  descendants(region, "Subscript").filter(
    (node) => isLookup(program, node) && !isLookup(program, node.parent!),
  );

/** The longest beginning of a chain of lookups that can leave a loop. */
function fixedPart(program: Program, node: Expression): { node: Expression; loop: Loop } | null {
  if (!is(node, "Subscript") || !isLookup(program, node)) return null;
  const loop = loopToLeave(program, node);
  return loop ? { node, loop } : fixedPart(program, node.value);
}

function hoisted(program: Program, nodes: readonly Expression[]): Edit[] {
  const parts = nodes.flatMap((node) => fixedPart(program, node) ?? []);
  const names: string[] = [];
  return parts.flatMap(({ node, loop }, at) => {
    const first = parts.findIndex((other) => other.loop === loop && same(other.node, node));
    names.push(first < at ? names[first] : freshName(node, nameFor(node, "member"), names));
    const definition = insertBefore(statementOf(loop), `${names[at]} = ${codeOf(node)}`);
    return [...definition, replaceExpression(node, names[at])];
  });
}

function remembered(program: Program, nodes: readonly NodeOf<"Subscript">[]): Edit[] {
  const name = freshName(nodes[0], "look_up");
  const through = (node: Expression): string =>
    is(node, "Subscript") && isLookup(program, node)
      ? `${name}(${through(node.value)}, ${codeOf(node.slice)})`
      : codeOf(node);
  return [
    ...remembering(nodes[0], name, "group, name", "return group[name]", MOST_OPEN_OBJECTS),
    ...nodes.map((node) => replaceExpression(node, through(node))),
  ];
}

const WRITES = "The file is open for writing, so its objects may be replaced meanwhile.";

function isReadOnly(program: Program, lookup: Lookup): boolean {
  const { openedAt } = lookup;
  const here = program.processes
    .flatMap(({ opened }) => opened)
    .filter(({ file, line }) => file === openedAt?.file && line === openedAt.line);
  if (here.length > 0) return here.every(({ writes }) => writes === 0);
  return readsOf(program).every(({ isWritable }) => !isWritable);
}

export function hoistLookups(program: Program, lookups: readonly Lookup[]): Rewrites {
  const [{ statement }] = lookups;
  const deletes = descendants(moduleOf(statement), "Delete").length > 0;
  const readOnly = lookups.every((lookup) => isReadOnly(program, lookup));
  const nodes = lookupsIn(program, regionOf(lookups)).toSorted((a, b) => a.from - b.from);
  return offer(
    () => {
      if (deletes && !readOnly) refuse(WRITES);
      if (nodes.length === 0) refuse("The lookup is not of the form group[name].");
      const edits = hoisted(program, nodes);
      if (edits.length === 0) return null;
      return rewriteOf("Look it up once, before the loop", { at: statement, edits });
    },
    () => {
      if (nodes.every((node) => loopToLeave(program, node))) return null;
      if (!readOnly) refuse(WRITES);
      const edits = remembered(program, nodes);
      return rewriteOf("Keep the objects open that were looked up", { at: statement, edits });
    },
  );
}

/** `for …: with File(…) as f: …` turned inside out. */
function aroundLoop(program: Program, opening: Call, block: NodeOf<"With">): Edit[] | null {
  const given = [...opening.args, ...opening.keywords.map(({ value }) => value)];
  const loop = loopToLeave(program, opening.func);
  const inner = block.parent;
  const target = is(inner, "For", "While") && inner.body.includes(block) ? inner : null;
  if (!loop || !target) return null;
  const leaves = (each: Expression): boolean => contains(loopToLeave(program, each) ?? [], target);
  if (!given.every(leaves)) return null;
  const head = headOf(block).map((item) => codeOf(item));
  const body = codeOf(target, [replaceStatements(block, codeOf(block.body))]);
  return replaceStatements(target, `with ${head.join(", ")}:\n${indent(body)}`);
}

/** Each path is opened once, and its closings go. */
function keptOpen(opening: Call, handle: Expression): Edit[] {
  const statement = statementOf(opening);
  const name = freshName(opening, "open_once");
  const body = `return ${spell("h5py.File", topStatementOf(opening)).text}(*args, **kwargs)`;
  const call = codeOf(opening, [replaceExpression(opening.func, name)]);
  const helper = [
    ...spell("h5py.File", topStatementOf(opening)).edits,
    ...remembering(opening, name, "*args, **kwargs", body, MOST_OPEN_FILES),
  ];
  if (is(statement, "With"))
    return [
      ...helper,
      ...replaceStatements(statement, `${codeOf(handle)} = ${call}\n${codeOf(statement.body)}`),
    ];
  const closings = descendants(blockOf(statement), "Expr").filter(
    ({ value }) => is(value, "Call") && dottedName(value.func) === `${dottedName(handle)}.close`,
  );
  return [...helper, replaceExpression(opening, call), ...removeStatements(closings)];
}

export function openOnce(program: Program, lookup: Lookup): Rewrite {
  const opening = openingOf(program, { ...lookup, openedAt: lookup });
  const handle = opening && handleOf(opening);
  const statement = opening && statementOf(opening);
  if (!opening || !handle || !statement || (is(statement, "With") && statement.items.length > 1))
    refuse("The file is not opened by a plain `with` or assignment.");
  const openings = program.processes
    .flatMap(({ opened }) => opened)
    .filter(({ file, line }) => file === lookup.file && line === lookup.line);
  if (openings.some(({ reads, rereads }) => rereads < reads - 1))
    refuse("The file changed between its openings.");
  const around = is(statement, "With") && aroundLoop(program, opening, statement);
  if (around)
    return rewriteOf("Open the file once, around the loop", { at: opening, edits: around });
  if (program.processes.length > 1)
    refuse("An open HDF5 file must not be handed down to other processes.");
  return rewriteOf("Open each file once, and keep it open", {
    at: opening,
    edits: keptOpen(opening, handle),
  });
}
