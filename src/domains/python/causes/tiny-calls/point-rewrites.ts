/** Rewrites for SciPy calls on one point each. */
import type { Program } from "../../program/program";
import { shapeOf } from "../../program/shapes";
import type { Rewrite } from "../../rewrite";
import { codeOf } from "../../syntax/edit";
import { whyImpure } from "../../syntax/effects";
import { fullName } from "../../syntax/imports";
import { readersOf, targetOf } from "../../syntax/inline";
import { argumentOf, contains, enclosingLoops, is } from "../../syntax/query";
import { operand, replaceExpression } from "../../syntax/substitute";
import type { Call, Expression } from "../../syntax/tree";
import { inBatches, type Batch, type Gather } from "../batch";
import { callerOf } from "../callers";
import { Draft, refuse } from "../draft";
import { Columns, type Binding } from "./columns";
import { pointCallAt, type PointCall } from "./points";

const NO_FORM = "The function has no known form for many points.";
const BY_AXIS =
  /^(?:ttest_\w+|pearsonr|linregress|mannwhitneyu|ranksums|f_oneway|kruskal|skew|kurtosis|sem|entropy|iqr|gmean|zscore)$/;
const METRICS =
  /^(?:(?:sq)?euclidean|cityblock|chebyshev|cosine|correlation|hamming|braycurtis|canberra)$/;
const GIVES_PAIR = /^(?:ttest_\w+|pearsonr|linregress|mannwhitneyu|ranksums|f_oneway|kruskal)$/;

/** A call with sequences in place of the arguments that vary. */
function gathered(draft: Draft, call: Call, gather: Gather, more: string[] = []): string {
  const code = (node: Expression): string => {
    const all = gather(node);
    return all === null ? codeOf(node) : `${draft.library("numpy.asarray")}(${all})`;
  };
  const { func } = call;
  const isFrozenHere = is(func, "Attribute") && is(func.value, "Call");
  const callee = is(func, "Attribute") && !is(func.value, "Name") ? func.value : func;
  if (!isFrozenHere && gather(callee) !== null) refuse("Each trip calls another function.");
  const head = isFrozenHere
    ? `${gathered(draft, func.value as Call, gather)}.${func.attr}`
    : codeOf(func);
  const keywords = call.keywords.map(
    ({ arg, value }) => `${arg ?? refuse(NO_FORM)}=${code(value)}`,
  );
  return `${head}(${[...call.args.map(code), ...keywords, ...more].join(", ")})`;
}

/** A test's result is a tuple with names, and only the tuple is kept. */
function asTuple(draft: Draft, { call, name }: Pick<PointCall, "call" | "name">): Expression {
  const names =
    name === "linregress"
      ? ["slope", "intercept", "rvalue", "pvalue", "stderr"]
      : ["statistic", "pvalue"];
  const holder = targetOf(call.parent);
  const fields = (holder ? readersOf(holder) : [call]).map(({ parent }) => parent);
  for (const field of fields) {
    if (is(field, "Subscript") || (is(field, "Assign") && is(field.targets[0], "Tuple"))) continue;
    const at = is(field, "Attribute") ? names.indexOf(field.attr) : -1;
    if (at < 0) refuse("More of the test's result is used than its statistic and p-value.");
    draft.add({ from: field!.children[0].to, to: field!.to, text: `[${at}]` });
  }
  return call;
}

function batchOf(program: Program, draft: Draft, { call, family, name }: PointCall): Batch {
  const [point] = call.args;
  const rankOf = (node: Expression): number =>
    shapeOf(program, node)?.shape.length ??
    (is(node, "List", "Tuple") ? 1 + rankOf(node.elts[0] ?? call) : 0);
  const code = (gather: Gather): string => {
    const given = [...call.args, ...call.keywords.map(({ value }) => value)];
    const [first, ...rest] = given.map(gather);
    const whole = (...more: string[]): string => gathered(draft, call, gather, more);
    if (family === "distribution" || family === "curve") {
      const isSame = !first && rest.every((each) => !each);
      return isSame || given.some(rankOf)
        ? refuse("An argument is an array already, or none varies.")
        : whole();
    }
    if (
      family === "test" &&
      BY_AXIS.test(name) &&
      !argumentOf(call, null, "axis") &&
      (first || rest[0])
    )
      return GIVES_PAIR.test(name) ? `list(zip(*${whole("axis=-1")}))` : whole("axis=-1");
    if (family === "distance" && METRICS.test(name) && given.length === 2 && !first !== !rest[0]) {
      const one = codeOf(given[first ? 1 : 0]);
      return `${draft.library("scipy.spatial.distance.cdist")}([${one}], ${first ?? rest[0]}, "${name}")[0]`;
    }
    if (!first || rest.some(Boolean)) refuse(NO_FORM);
    if (family === "tree")
      return name === "query"
        ? `list(zip(*${whole()}))`
        : whole(...(argumentOf(call, null, "return_sorted") ? [] : ["return_sorted=False"]));
    if (family === "model")
      return `${codeOf(call.func)}(${draft.library("numpy.vstack")}(${first}))[:, None]`;
    if (family !== "field") refuse(NO_FORM);
    const isWrapped =
      !name.endsWith("pdf") &&
      !is(point, "Tuple") &&
      program.valueOf(point)?.kind !== "tuple" &&
      rankOf(point) < 2;
    return whole() + (isWrapped ? "[:, None]" : "");
  };
  const replaces =
    family === "test" && GIVES_PAIR.test(name) ? asTuple(draft, { call, name }) : call;
  return {
    replaces,
    name: family === "test" ? "result" : family === "tree" ? "neighbour" : "value",
    code,
    needsTrips: !/distribution|curve/.test(family),
  };
}

/** Of a call of the user's own function, whose arithmetic works for arrays too. */
function batchOfHelper(program: Program, draft: Draft, call: Call): Batch {
  const code = (gather: Gather): string => {
    const names = new Map<string, Binding>();
    const callee = program.definitionOf(call.func) ?? refuse(NO_FORM);
    if (call.keywords.length > 0 || call.args.length !== callee.args.length) refuse(NO_FORM);
    for (const [at, node] of call.args.entries()) {
      const all = gather(node);
      if (shapeOf(program, node)?.shape.length) refuse("An argument is an array already.");
      names.set(
        callee.args[at].name,
        all === null
          ? { node, names: new Map() }
          : { column: `${draft.library("numpy.asarray")}(${all})` },
      );
    }
    return new Columns(program, draft, call).ofFunction(callee, names);
  };
  return { replaces: call, name: "value", code };
}

export function allPointsAtOnce(program: Program, nodes: Expression[]): Rewrite {
  const [first] = nodes;
  const [loop] = enclosingLoops(first);
  const caller = loop
    ? null
    : (callerOf(program, first) ?? refuse("The loop is in another function."));
  const draft = new Draft(caller ?? loop);
  const inLoop = nodes.filter(
    (node) =>
      enclosingLoops(node)[0] === loop && !nodes.some((it) => it !== node && contains(it, node)),
  );
  const batches = caller
    ? [batchOfHelper(program, draft, caller)]
    : inLoop.map((node) => batchOf(program, draft, pointCallAt(program, node)!));
  inBatches(program, draft, batches);
  return draft.rewrite("Pass all the points in one call");
}

type Library = (name: string) => string;

const z = "z = (x - loc) / scale\n\t";
/** For when each trip needs the one before. */
const NORMAL: Partial<Record<string, (library: Library) => string>> = {
  pdf: (np) =>
    `${z}return ${np("numpy.exp")}(-(z**2) / 2) / ${np("numpy.sqrt")}(2 * ${np("numpy.pi")}) / scale`,
  logpdf: (np) =>
    `${z}return -(z**2) / 2 - ${np("numpy.log")}(2 * ${np("numpy.pi")}) / 2 - ${np("numpy.log")}(scale)`,
  cdf: (library) => `return ${library("scipy.special.ndtr")}((x - loc) / scale)`,
  sf: (library) => `return ${library("scipy.special.ndtr")}((loc - x) / scale)`,
  ppf: (library) => `return ${library("scipy.special.ndtri")}(x) * scale + loc`,
};

/** NumPy's draws that take the same arguments, and the same numbers from the stream. */
const DRAWS: Partial<Record<string, [method: string, parameters: RegExp]>> = {
  "scipy.stats.norm.rvs": ["normal", /^(?:loc|scale)$/],
  "scipy.stats.poisson.rvs": ["poisson", /^$/],
  "scipy.stats.binom.rvs": ["binomial", /^[np]$/],
};

function drawOf(program: Program, draft: Draft, call: Call): string | null {
  const [method, parameters] = DRAWS[fullName(call.func) ?? ""] ?? [];
  const state = argumentOf(call, null, "random_state");
  const given = call.keywords.filter(({ value }) => value !== state);
  const isPlain =
    call.args.length <= (method === "poisson" ? 1 : 2) &&
    given.every(({ arg }) => parameters?.test(arg ?? "*"));
  const isStream = !state || /Generator|RandomState/.test(program.valueOf(state)?.type ?? "");
  if (!method || !isPlain || !isStream) return null;
  const func = state ? `${operand(state, ".")}.${method}` : draft.library(`numpy.random.${method}`);
  return `${func}(${[...call.args, ...given].map((each) => codeOf(each)).join(", ")})`;
}

export function byFormulas(program: Program, nodes: Expression[]): Rewrite | null {
  const draft = new Draft(nodes.reduce((a, b) => (b.from < a.from ? b : a)));
  for (const { call, name } of nodes.flatMap((node) => pointCallAt(program, node) ?? [])) {
    const { func } = call;
    const draw = drawOf(program, draft, call);
    if (draw) draft.add(replaceExpression(call, draw));
    const frozen = is(func, "Attribute") && is(func.value, "Call") ? func.value : null;
    const full = frozen ? `${fullName(frozen.func)}.${name}` : fullName(func);
    if (
      full === "scipy.spatial.distance.euclidean" &&
      call.args.length === 2 &&
      call.keywords.length === 0
    )
      draft.add(replaceExpression(func, draft.library("math.dist")));
    const body = full === `scipy.stats.norm.${name}` && NORMAL[name];
    if (!body || call.args.length === 0 || (frozen && whyImpure(call, program.knowledge))) continue;
    const helper = draft.helper(
      `normal_${name}`,
      (own, library) =>
        `def ${own}(x, loc=0.0, scale=1.0):\n\tif not ${library("numpy.greater")}(scale, 0).all():\n\t\treturn ${library(full)}(x, loc, scale)\n\t${body(library)}`,
    );
    const rest = frozen ? [...frozen.args, ...frozen.keywords].map((each) => codeOf(each)) : [];
    draft.add(
      frozen
        ? replaceExpression(call, `${helper}(${[operand(call.args[0], ","), ...rest].join(", ")})`)
        : replaceExpression(func, helper),
    );
  }
  return draft.edits.length > 0 ? draft.rewrite("Use a plain function in SciPy's place") : null;
}
