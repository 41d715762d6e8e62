/** Reads a file before the loop, or the first time that it is wanted. */
import { sum } from "../../../../analysis/statistics";
import { callSitesOf, functionsReached } from "../../program/callers";
import { changesToResult } from "../../program/changes";
import type { Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import { codeOf, replaceStatements } from "../../syntax/edit";
import { whyImpure, type Knowledge } from "../../syntax/effects";
import { calledName } from "../../syntax/imports";
import {
  contains,
  descendants,
  dottedName,
  enclosingFunction,
  enclosingLoops,
  is,
  moduleOf,
  same,
} from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, Node, NodeOf } from "../../syntax/tree";
import { Draft, offer, refuse } from "../draft";
import { defineRemembering, extract } from "../repeated-work/extract";
import { hoist } from "../repeated-work/hoist";
import { invariantOf, repeatersOf, stemOf } from "../repeated-work/invariants";
import { MOST_BYTES } from "../repeated-work/memory";
import { isCode, knowledgeOf, namesRead } from "../repeated-work/reads";
import { remembering } from "../repeated-work/remember";
import { isIterator, Steady } from "../repeated-work/steady";
import { expressionsOf } from "../sites";
import { isLoading, isOpening, isReading, usesOfHandle, type Site } from "./reading";

const filesOf = ({ opened }: Site): number => new Set(opened.map(({ path }) => path)).size;

/** By code that the loops around the read can run, though this input did not make them. */
function mayBeWritten(program: Program, { statement }: Site): boolean {
  const paths = descendants(expressionsOf(statement), "Call").flatMap((call) =>
    isReading(call) ? call.args.slice(0, 1) : [],
  );
  const owner = enclosingFunction(statement);
  const loops = [statement, ...(owner ? callSitesOf(program, owner) : [])].flatMap(enclosingLoops);
  return descendants([...loops, ...functionsReached(program, loops)], "Call").some(
    (call) =>
      !isReading(call) &&
      /(?:^|\.)(?:open|save\w*|to_\w+|tofile|dump)$/.test(dottedName(call.func) ?? "") &&
      call.args.some((each) => paths.some((path) => same(each, path))),
  );
}

function whyUnsafe(program: Program, sites: Site[]): string | undefined {
  const sizes = new Map(
    sites.flatMap(({ opened }) => opened.map(({ path, bytes }) => [path, bytes])),
  );
  const hasChanged = program.recording.processes.some(({ opened }) =>
    [...sizes.keys()].some(
      (path) => sum(opened.map((each) => (each.path === path ? each.reads - each.rereads : 0))) > 1,
    ),
  );
  if (hasChanged || sites.some((site) => mayBeWritten(program, site)))
    return "The file may be written between the reads.";
  return sizes.size > 1 && sum([...sizes.values()]) > 4 * MOST_BYTES
    ? "The files are too large to keep in memory together."
    : undefined;
}

const mostFor = (site: Site): number => Math.max(8, 2 ** Math.ceil(Math.log2(filesOf(site))));

/** The read, with all that is made from it alone, out of a loop or a function. */
function moveOut(program: Program, site: Site, knowledge: Knowledge): Rewrite | null {
  const { statement } = site;
  const call =
    site.member ??
    descendants(expressionsOf(statement), "Call").find(
      (each) => isOpening(each) || isLoading(each),
    );
  if (!call) refuse("It is not known what else the call that reads does.");
  const repeaters = repeatersOf(call);
  const keys = namesRead(call).filter((name) => !isCode(program, name));
  const choices = [
    ...repeaters
      .filter((each) => !is(each, "FunctionDef"))
      .toReversed()
      .map((loop) => new Steady(program, loop, knowledge)),
    ...repeaters
      .slice(0, 1)
      .map(
        (inner) =>
          new Steady(
            program,
            repeaters.find((each) => is(each, "FunctionDef")) ?? inner,
            knowledge,
            keys,
          ),
      ),
  ];
  for (const steady of choices) {
    const invariant = invariantOf(steady);
    const moved = [...invariant.statements, ...invariant.pieces.map(({ node }) => node)];
    const isFew =
      steady.keys.length === 0 ||
      site.opened.length * 2 <= sum(site.opened.map(({ reads }) => reads));
    if (
      !contains(moved, call) ||
      !isFew ||
      descendants(call, "keyword").some(
        ({ arg, value }) => arg === "skiprows" && namesRead(value).length > 0,
      )
    )
      continue;
    const [rewritten] = offer(
      () => hoist(invariant),
      () => extract(invariant, filesOf(site)),
    ).candidates;
    if (rewritten) return { ...rewritten, title: "Read the file once" };
  }
  return null;
}

/** The widest expression around a handle that only reads, as `json.load(f)` or `csv.reader(f)`. */
function readerOf(node: Expression): Expression {
  const above = is(node.parent, "Attribute") ? node.parent.parent : node.parent;
  return is(above, "Call") && isReading(above) ? readerOf(above) : node;
}

function keepHandle(program: Program, draft: Draft, site: Site, block: NodeOf<"With">): void {
  const [item] = block.items;
  const [use, ...others] = usesOfHandle(block).filter(
    (each) => item.optionalVars && same(each, item.optionalVars),
  );
  if (
    block.items.length > 1 ||
    !is(use, "Name") ||
    others.length > 0 ||
    !is(item.contextExpr, "Call") ||
    !isOpening(item.contextExpr) ||
    calledName(item.contextExpr) === "h5py.File"
  )
    refuse("The open file is used in several ways.");
  const reader = readerOf(use);
  const isStream = reader === use || isIterator(program, reader);
  const mentions: Node[] = [reader, ...usesOfHandle(block)];
  const isOnlyLooped = mentions.every((each) => each === use || !is(each.parent, "Attribute"));
  if (
    repeatersOf(reader).some((each) => contains(block, each)) ||
    (isStream && !isOnlyLooped) ||
    /readline\b/.test(codeOf(reader))
  )
    refuse("The open file is read a piece at a time.");
  const call = defineRemembering(program, draft, {
    stem: isStream ? "rows" : "contents",
    code: [item, reader],
    body: `with ${codeOf(item)}:\n\treturn ${isStream ? `list(${codeOf(reader)})` : codeOf(reader)}`,
    most: mostFor(site),
    copies: changesToResult(program, reader).length > 0,
  });
  const edit = replaceExpression(
    reader,
    isStream && !is(reader.parent, "For", "comprehension") ? `iter(${call})` : call,
  );
  draft.add(replaceStatements(block, codeOf(block.body, [edit])));
}

/** Only what comes from the file is kept. Lines that read it in the same way share that. */
function keepContents(program: Program, sites: Site[], knowledge: Knowledge): Rewrite {
  const own = sites
    .filter(({ statement }) => moduleOf(statement) === moduleOf(sites[0].statement))
    .sort((a, b) => a.statement.from - b.statement.from);
  const draft = new Draft(own[0].statement);
  const loadOf = ({ statement }: Site): Expression | undefined =>
    descendants(expressionsOf(statement), "Call").find(isLoading);
  const calls = new Map<string, string>();
  for (const site of own) {
    const [{ statement }, load] = [site, loadOf(site)];
    if (is(statement, "With")) keepHandle(program, draft, site, statement);
    else if (!load || isIterator(program, load) || whyImpure(load, knowledge))
      refuse("It is not known what else the code that reads does.");
    else {
      const alike = own
        .flatMap((other) => loadOf(other) ?? [])
        .filter((other) => same(other, load));
      const copies = alike.some((each) => changesToResult(program, each).length > 0);
      const key = `${codeOf(load)} ${namesRead(load).map((name) => is(variableOf(name.id, name).scope, "Module"))}`;
      if (!calls.has(key))
        calls.set(
          key,
          defineRemembering(program, draft, {
            stem: stemOf(program, load),
            code: [load],
            body: `return ${codeOf(load)}`,
            most: mostFor(site),
            copies,
          }),
        );
      draft.add(replaceExpression(load, calls.get(key)!));
    }
  }
  return draft.rewrite("Keep what the file holds");
}

export function rewrite(program: Program, sites: Site[]): Rewrites {
  const obstacle = whyUnsafe(program, sites);
  if (obstacle) return { candidates: [], obstacle };
  const knowledge = knowledgeOf(program, isReading);
  const loader = enclosingFunction(sites[0].statement);
  const { repeats = 0, seen = 1 } = (loader && program.callsOf(loader)) ?? {};
  const shared = (): Rewrite => keepContents(program, sites, knowledge);
  return offer(
    ...(sites.length > 1 ? [shared] : []),
    ...(loader && repeats > seen / 2 ? remembering(program, loader, knowledge).slice(0, 1) : []),
    () => moveOut(program, sites[0], knowledge),
    shared,
  );
}
