/** Collects the pieces in a list, and joins them after the loop or when they are next read. */
import { functionsReached } from "../../program/callers";
import { changesTo, nameOf } from "../../program/changes";
import type { Program } from "../../program/program";
import { whyVaries } from "../../syntax/effects";
import { codeOf, indent, insertAfter, insertBefore, replaceStatements } from "../../syntax/edit";
import { calledName, rangeOf } from "../../syntax/imports";
import { contains, descendants, dottedName, enclosingClass } from "../../syntax/query";
import { enclosingFunction, enclosingLoops, is, numberOf, same } from "../../syntax/query";
import { frameOf, variableOf } from "../../syntax/scopes";
import type { Expression, Node, NodeOf } from "../../syntax/tree";
import { refuse, type Draft } from "../draft";
import { isInTry } from "../sites";
import { growthsIn, targetOf, type Growth } from "./growth";
import { joinerOf } from "./joiner";

type Loop = NodeOf<"For" | "While">;

/** Whether a test's answer is settled by the first piece, as that of `rows is None` is. */
function asksIfFirst(test: Expression, grown: Expression, loop: Loop): boolean {
  if (is(test, "UnaryOp") && test.op === "not") return asksIfFirst(test.operand, grown, loop);
  if (is(test, "Compare") && test.ops.length === 1) {
    const [{ left }, [right]] = [test, test.comparators];
    if (is(right, "Constant") && right.type === "None") return same(left, grown);
    if (numberOf(right) !== 0 || !/^(?:==|!=|>)$/.test(test.ops[0])) return false;
    const counter =
      is(loop, "For") &&
      (rangeOf(loop)?.start === null
        ? loop.target
        : calledName(loop.iter) === "enumerate" && loop.target.children[0]);
    return counter && same(left, counter) ? true : asksIfFirst(left, grown, loop);
  }
  if (is(test, "Attribute")) return /^(?:size|empty)$/.test(test.attr) && same(test.value, grown);
  return calledName(test) === "len" && is(test, "Call") && same(test.args[0], grown);
}

/** The test and the other branch of an `if` that gives the first piece its own treatment. */
function guardOf({ statement, grown, join }: Growth, loop: Loop): Node[] {
  const [choice, { parent }] = [join.parent, statement];
  if (is(choice, "IfExp"))
    return asksIfFirst(choice.test, grown, loop)
      ? choice.children.filter((each) => each !== join)
      : [];
  if (!is(parent, "If") || !asksIfFirst(parent.test, grown, loop)) return [];
  const other = parent.body.includes(statement) ? parent.orelse : parent.body;
  return other.length === 1 && targetOf(other[0]) ? [parent.test, ...other] : [];
}

/** All that may see what grows, under its own name or its owner's. */
function mentionsOf(program: Program, grown: Expression, loop: Loop): Node[] {
  const called = [...functionsReached(program, loop)];
  const holder = (node: Expression): Expression =>
    is(node, "Subscript") ? holder(node.value) : node;
  const held = holder(grown);
  const all = descendants([loop, ...called], "Name", "Attribute").filter((node) =>
    is(held, "Attribute")
      ? is(node, "Attribute") && node.attr === held.attr
      : is(held, "Name") &&
        is(node, "Name") &&
        variableOf(node.id, node) === variableOf(held.id, held),
  );
  const isOtherKey = ({ parent }: Node): boolean =>
    is(grown, "Subscript") &&
    is(parent, "Subscript") &&
    [grown, parent].every(({ slice }) => is(slice, "Constant")) &&
    !same(parent, grown);
  return all.filter((node) => !isOtherKey(node));
}

/** The growths of the same thing in a loop, if nothing else there needs it whole. */
function growthsAlone(program: Program, growth: Growth, loop: Loop): Growth[] | null {
  const { grown, by } = growth;
  const growths = descendants(loop.body, "Assign", "AnnAssign", "AugAssign")
    .flatMap((statement) => growthsIn(program, statement))
    .filter((each) => each.isDirect && each.by === by && same(each.grown, grown));
  const allowed = growths.flatMap((each) => [
    each.grown,
    by === "loc" ? each.join : (targetOf(each.statement) ?? each.grown),
    ...guardOf(each, loop),
  ]);
  const inside = new Set<Node>(descendants(allowed));
  const keys = descendants(grown, "Subscript").map(({ slice }) => slice);
  const isLocal = is(grown, "Name") && variableOf(grown.id, grown).scope === frameOf(grown);
  const isAlone =
    mentionsOf(program, grown, loop).every((mention) => inside.has(mention)) &&
    growths.every((each) => !is(each.join.parent, "IfExp") || guardOf(each, loop).length > 0) &&
    keys.every((key) => !whyVaries(key, loop, program.knowledge)) &&
    (isLocal || (descendants(loop, "Return", "Yield").length === 0 && !isRootSet(grown, loop)));
  return isAlone ? growths : null;
}

const isRootSet = (grown: Expression, loop: Loop): boolean =>
  !is(grown, "Name") &&
  descendants(grown, "Name").some((name) =>
    variableOf(name.id, name).definitions.some((each) => contains(loop, each)),
  );

const shortName = (grown: Expression): string =>
  (nameOf(grown) ?? "all").split(".").at(-1)!.replace(/^_+/, "");

/** Gives the growths that it has dealt with. */
export function collect(program: Program, draft: Draft, growth: Growth): Growth[] {
  const { grown, statement, isDirect } = growth;
  const loops = enclosingLoops(statement).filter((loop) => is(loop, "For", "While"));
  if (!isDirect || loops.length === 0)
    refuse(`\`${nameOf(grown)}\` grows in another function than its loop.`);
  const loop = loops.findLast((each) => growthsAlone(program, growth, each));
  if (!loop) refuse(`\`${nameOf(grown)}\` is read while it grows.`);
  if (isInTry(loop))
    refuse("An error that is caught could leave the loop before the pieces are joined.");
  const growths = growthsAlone(program, growth, loop)!;
  const joiners = growths.map((each) => joinerOf(program, draft, each));
  const head = codeOf(grown);
  if (
    joiners.some(
      (each) =>
        each.join(head, "_") !== joiners[0].join(head, "_") ||
        each.options.some((option) => whyVaries(option, loop)),
    )
  )
    refuse(`\`${nameOf(grown)}\` is not joined in the same way each time.`);

  const list = draft.fresh(`${shortName(grown)}_parts`);
  for (const [at, { statement: own, join }] of growths.entries()) {
    const [add, choice] = [joiners[at].add(list), join.parent];
    const branch = (value: Expression): string =>
      indent(value === join ? add : `${head} = ${codeOf(value)}`);
    const code = is(choice, "IfExp")
      ? `if ${codeOf(choice.test)}:\n${branch(choice.body)}\nelse:\n${branch(choice.orelse)}`
      : add;
    draft.add(replaceStatements(own, code));
  }
  draft.add(insertBefore(loop, `${list} = []`));
  draft.add(
    insertAfter(loop, `if ${list}:\n${indent(`${head} = ${joiners[0].join(head, list)}`)}`),
  );
  return growths;
}

/** For an attribute that a method grows: a property joins the pieces when it is read. */
export function collectLazily(program: Program, draft: Draft, growth: Growth): Growth[] {
  const { grown, statement, join, isDirect, by } = growth;
  const [owner, method] = [enclosingClass(statement), enclosingFunction(statement)];
  if (
    !isDirect ||
    !is(grown, "Attribute") ||
    dottedName(grown.value) !== "self" ||
    !owner ||
    method?.parent !== owner ||
    by === "loc"
  )
    refuse(`\`${nameOf(grown)}\` is not an attribute that its own class grows.`);
  const { attr } = grown;
  const isPlain =
    owner.decorators.length + owner.bases.length === 0 &&
    ["__slots__", attr].every((name) => variableOf(name, method).scope !== owner);
  const reads = descendants(method, "Attribute").filter(
    (each) => each.attr === attr && each.ctx === "load" && each !== grown,
  );
  if (!isPlain) refuse(`\`${owner.name}\` cannot be given a property safely.`);
  if (
    reads.length > 0 ||
    is(join.parent, "IfExp") ||
    changesTo(program, grown, [0]).some(({ node }) => node !== statement)
  )
    refuse(`\`self.${attr}\` is read or changed while it grows.`);
  const joiner = joinerOf(program, draft, growth);
  if (descendants(joiner.options, "Name").length > 0)
    refuse(`\`self.${attr}\` may not be joined in the same way each time.`);

  const [whole, list] = ["joined", "parts"].map((role) => `self._${shortName(grown)}_${role}`);
  const property = [
    "",
    "@property",
    `def ${attr}(self):`,
    `\tif ${list}:`,
    indent(`self.${attr} = ${joiner.join(whole, list)}`, "\t\t"),
    `\treturn ${whole}`,
    "",
    `@${attr}.setter`,
    `def ${attr}(self, value):`,
    `\t${whole}, ${list} = value, []`,
  ];
  draft.add(replaceStatements(statement, joiner.add(list)));
  const blank = /^[ \t]+(?=\r?\n)/;
  draft.add(
    insertAfter(method, property.join("\n")).map((edit) => ({
      ...edit,
      text: edit.text.replace(blank, ""),
    })),
  );
  return [growth];
}
