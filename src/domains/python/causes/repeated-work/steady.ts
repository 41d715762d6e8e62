/** Which of the code that a loop or a function repeats gives the same every time. */
import { calleesOf, callSitesOf, functionsReached } from "../../program/callers";
import { changesTo, changesToResult, isInConstructor } from "../../program/changes";
import { isSetLater, laterChangesTo, settersOf } from "../../program/changes";
import type { Program } from "../../program/program";
import type { Observed } from "../../recording";
import { argumentsFor } from "../../syntax/aliases";
import { effectsOf, whyChanged, type Effects, type Knowledge } from "../../syntax/effects";
import { calledName } from "../../syntax/imports";
import { ancestors, blockOf, contains, descendants, dottedName } from "../../syntax/query";
import { enclosingFunction, enclosingLoops, is, isStatement } from "../../syntax/query";
import { isExpression, repeatedPart, same, statementOf } from "../../syntax/query";
import { isReadAfter, reachingDefinitions, variableOf, type Variable } from "../../syntax/scopes";
import type {
  Expression,
  FunctionDef,
  Loop,
  Name,
  Node,
  NodeOf,
  Statement,
} from "../../syntax/tree";
import { hiddenReads, isCode, isWithin, namesRead, wholeRead, type Read } from "./reads";

export type Repeater = Loop | FunctionDef | NodeOf<"Lambda">;

export const partOf = (repeater: Repeater): Node[] =>
  is(repeater, "FunctionDef", "Lambda") ? [repeater.body].flat() : repeatedPart(repeater);

const ITERATORS =
  /^(?:open|iter|map|filter|zip|enumerate|reversed|re\.finditer|(?:gzip|bz2|lzma)\.open|(?:itertools|csv)\..*|h5py\.File)$/;

/** Reading it would use it up. */
export function isIterator(program: Program, node: Expression): boolean {
  if (!is(node, "Call")) return is(node, "GeneratorExp");
  const { func, keywords } = node;
  return (
    ITERATORS.test(calledName(node) ?? "") ||
    (is(func, "Attribute") && /^(?:iter\w+|finditer|open)$/.test(func.attr)) ||
    keywords.some(({ arg }) => arg === "chunksize") ||
    calleesOf(program, func).some((callee) =>
      descendants(callee, "Yield", "YieldFrom", "GeneratorExp").some(
        (each) => !is(each, "GeneratorExp") || is(each.parent, "Return"),
      ),
    )
  );
}

const isConstant = (seen?: Observed): boolean => !!seen?.constant && seen.compared > 0;
const isRestless = (seen?: Observed): boolean => !!seen && seen.unchanged < seen.compared / 2;

export class Steady {
  readonly part: Node[];
  private readonly effects = new Map<Node, Effects>();
  private readonly inputs = new Map<Variable, Map<string, boolean>>();
  private readonly recipes = new Map<Variable, Statement[] | null>();
  private readonly reach: Node[];

  /** `keys` take the same few values again and again. They count as steady. */
  constructor(
    readonly program: Program,
    readonly repeater: Repeater,
    readonly knowledge: Knowledge,
    readonly keys: Expression[] = [],
  ) {
    this.part = partOf(repeater);
    this.reach = [...this.part, ...functionsReached(program, this.part)];
  }

  effectsOf(node: Node): Effects {
    if (!this.effects.has(node)) this.effects.set(node, effectsOf(node, this.knowledge));
    return this.effects.get(node)!;
  }

  /** Whether each trip sets it. */
  isMadeHere = ({ definitions }: Variable): boolean =>
    definitions.some((each) => contains(this.part, each));

  /** The key that a name is, or is a part of. */
  keyAround = (name: Name): Expression | undefined =>
    [name, ...ancestors(name)]
      .filter(isExpression)
      .findLast((each) => this.keys.some((key) => same(key, each)) && name.ctx === "load");

  isSteady(node: Expression): boolean {
    return this.statementsFor(node) !== null;
  }

  /**
   * The statements of a trip that make what an expression or a statement needs, in order and with the
   * statement itself. Null if it is not steady.
   */
  statementsFor(node: Expression | Statement): Statement[] | null {
    const needed = new Set<Node>([node]);
    for (const each of needed) {
      const variables = this.variablesOf(each);
      const recipes = variables?.map((variable) => this.recipeOf(variable));
      if (!recipes || recipes.includes(null)) return null;
      for (const statement of recipes.flat()) needed.add(statement!);
    }
    const statements = [...needed].filter(isStatement);
    return statements
      .filter((inner) => !statements.some((outer) => outer !== inner && contains(outer, inner)))
      .sort((a, b) => a.from - b.from);
  }

  /** The variables of the trip that some code reads or sets. Null if anything else unsettles it. */
  private variablesOf(node: Node): Variable[] | null {
    const { rebinds, mutates, impurity } = this.effectsOf(node);
    const isVouchedFor = impurity?.endsWith("not known") && this.gaveTheSame(node);
    if ((impurity && !isVouchedFor) || this.leaves(node)) return null;
    const shared = descendants(node, "Name").filter(
      (name) => !this.isPrivate(name, node) && !this.keyAround(name),
    );
    const own = shared.filter((name) => this.isMadeHere(variableOf(name.id, name)));
    const inputs = shared.filter((name) => !own.includes(name));
    const isOwn = (path: string): boolean =>
      descendants(node, "Name").some(
        (name) => name.id === path.split(".")[0] && !inputs.includes(name),
      );
    const isClosed =
      (isVouchedFor || [...rebinds, ...mutates].every(isOwn)) &&
      inputs.every((name) => name.ctx === "load" && this.isSteadyInput(name)) &&
      hiddenReads(this.program, node).every((read) => !this.isDisturbed(read));
    return isClosed ? [...new Set(own.map((name) => variableOf(name.id, name)))] : null;
  }

  private leaves(node: Node): boolean {
    const breaks = descendants(node, "Break", "Continue");
    return (
      descendants(node, "Return", "FunctionDef", "ClassDef", "NamedExpr", "Delete").length > 0 ||
      breaks.some((each) => !contains(node, enclosingLoops(each)[0]))
    );
  }

  /** Whether the run showed that a statement's result is the same every time. */
  private gaveTheSame(node: Node): boolean {
    const [target] = is(node, "Assign") ? node.targets : [];
    const later = is(target, "Name") ? variableOf(target.id, target).uses : [];
    return later.some((use) => {
      const seen = contains(this.part, use) ? this.program.observed(use) : undefined;
      return isConstant(seen) && seen!.last.kind !== "other";
    });
  }

  /** A counter or a temporary that means nothing outside the node. */
  private isPrivate(name: Name, node: Node): boolean {
    const { scope, uses, definitions } = variableOf(name.id, name);
    if (!is(scope, "Module") && contains(node, scope)) return true;
    if (
      !is(node, "For", "While", "With", "If") ||
      !definitions.some((each) => contains(node, each))
    )
      return false;
    const inner = uses.filter((use) => contains(node, use));
    const outer = uses.filter((use) => !contains(node, use));
    const isSetInside = (use: Node): boolean[] =>
      reachingDefinitions(name.id, use).map((each) => contains(node, each));
    return (
      inner.every((use) => isSetInside(use).every(Boolean)) &&
      (outer.length === 0 || !isReadAfter(name.id, node))
    );
  }

  /** The statements that make a variable anew in each trip, if it is read only once they are done. */
  private recipeOf(variable: Variable): Statement[] | null {
    if (!this.recipes.has(variable)) this.recipes.set(variable, this.findRecipe(variable));
    return this.recipes.get(variable)!;
  }

  private findRecipe({ name, definitions, uses }: Variable): Statement[] | null {
    const [sets, reads] = [definitions, uses].map((all: Node[]) =>
      all.filter((each) => contains(this.part, each)),
    );
    let first = statementOf(sets[0]);
    if (!is(first, "Assign", "AnnAssign") || !first.value || !contains(this.part, first))
      return null;
    if (isIterator(this.program, first.value) && !/open$|^csv/.test(calledName(first.value) ?? ""))
      return null;
    const { value, to } = first;
    while (
      is(first.parent, "With") &&
      contains(this.part, first.parent) &&
      !reads.every((read) => contains(first.parent!, read))
    )
      first = first.parent;
    const rest = blockOf(first).filter(({ from }) => from >= first.from);
    const recipe = rest.filter((statement) => {
      const { rebinds, mutates } = this.effectsOf(statement);
      return [...rebinds, ...mutates].some((path) => path.split(".")[0] === name);
    });
    const end = recipe.at(-1)?.to ?? Infinity;
    const isElsewhere = (node: Node): boolean =>
      enclosingFunction(node) !== enclosingFunction(first);
    const isWhole =
      sets.every((each) => contains(recipe, each)) &&
      reads.every(
        (read) =>
          read.from >= to && (contains(recipe, read) || (read.from >= end && contains(rest, read))),
      ) &&
      !definitions.some((each) => is(each, "arg") && is(this.repeater, "FunctionDef")) &&
      !definitions.some(isElsewhere) &&
      changesToResult(this.program, value).every(({ node }) =>
        isWithin([...recipe, ...functionsReached(this.program, recipe)], node),
      );
    return isWhole ? recipe : null;
  }

  private isSteadyInput(name: Name): boolean {
    const variable = variableOf(name.id, name);
    if (isCode(this.program, name) && !is(name.parent, "Attribute")) return true;
    const read = wholeRead(name);
    const known = this.inputs.get(variable) ?? new Map<string, boolean>();
    const path = dottedName(read)!;
    if (!known.has(path)) this.inputs.set(variable, known.set(path, this.judge(name, read)));
    return known.get(path)!;
  }

  private judge(name: Name, read: Read): boolean {
    const { program, repeater } = this;
    const chain = [name, ...ancestors(name)].filter(
      (each) => contains(read, each) && is(each, "Name", "Attribute"),
    ) as Read[];
    const isUndisturbed = (): boolean => chain.every((each) => !this.isDisturbed(each));
    if (isCode(program, name)) return read === name || isUndisturbed();
    const seen = program.observed(read);
    // What the user's functions read of an object is judged attribute by attribute.
    const isObject = is(read.parent, "Attribute")
      ? calleesOf(program, read.parent).length > 0
      : false;
    if (is(repeater, "FunctionDef")) {
      const { scope } = variableOf(name.id, name);
      if (isObject)
        return callSitesOf(program, repeater).length > 0 && this.isSameOwner(name, repeater);
      if (scope !== repeater)
        return (
          !isRestless(seen) && (isUndisturbed() || this.stayedAcrossCalls(name, read, repeater))
        );
      return this.stayedAcrossCalls(name, read, repeater);
    }
    if (variableOf(name.id, name).scope === repeater || (isRestless(seen) && !isObject))
      return false;
    return (
      isUndisturbed() &&
      (isObject || isConstant(seen) || !whyChanged(read, this.part, this.knowledge))
    );
  }

  private isSameOwner(name: Name, repeater: FunctionDef): boolean {
    const attributes = descendants(repeater.body, "Attribute").filter(
      ({ value }) => dottedName(value) === name.id,
    );
    const reads = [...attributes, ...hiddenReads(this.program, name.parent!.parent!)];
    return (
      repeater.name !== "__init__" && reads.some((each) => isConstant(this.program.observed(each)))
    );
  }

  private stayedAcrossCalls(name: Name, read: Read, repeater: FunctionDef): boolean {
    const { program } = this;
    const looks = namesRead(repeater.body)
      .map(wholeRead)
      .filter((each) => dottedName(each) === dottedName(read))
      .flatMap((each) => {
        const seen = program.observed(each);
        // A loop's head runs in each trip.
        const isOnce = enclosingLoops(each).length === 0 && !is(statementOf(each), "For", "While");
        return seen ? { seen, isOnce } : [];
      });
    const once = looks.filter(({ seen, isOnce }) => isOnce && seen.compared > 1);
    if (once.length > 0) return once.every(({ seen }) => seen.unchanged >= 0.8 * seen.compared);
    // Two looks from inside a loop may both be from one call.
    const parameter = repeater.args.find((each) => each.name === name.id);
    const given = callSitesOf(program, repeater).flatMap((call) =>
      parameter ? argumentsFor(call, repeater, parameter) : [],
    );
    return (
      looks.some(({ seen }) => isConstant(seen)) &&
      looks.every(({ seen }) => seen.constant) &&
      namesRead(given).every((each) => read !== name || program.observed(each)?.constant !== false)
    );
  }

  /** Whether anything is known to set or change it between two trips. */
  private isDisturbed(read: Read): boolean {
    const { program, reach } = this;
    if (is(this.repeater, "FunctionDef"))
      return isSetLater(program, read) || laterChangesTo(program, read).length > 0;
    const setters = settersOf(program, read);
    // What a function has just made is its own to fill.
    const changes = changesTo(program, read).filter(
      ({ origins }) =>
        ![...origins].every((each) => isWithin(reach, each) && !is(each, "arg", "Attribute")),
    );
    return [...setters, ...changes.map(({ node }) => node)].some((node) =>
      isWithin(isInConstructor(node) ? this.part : reach, node),
    );
  }

  /** Why some steady code cannot be run less often, or null. */
  whyNeeded(node: Node): string | null {
    const { impurity } = this.effectsOf(node);
    return impurity && `It ${impurity}.`;
  }
}
