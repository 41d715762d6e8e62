/** The functions of SciPy and scikit-learn that can take many points at once. */
import type { Program } from "../../program/program";
import { shapeOf, sizeOf } from "../../program/shapes";
import { allArguments } from "../../syntax/aliases";
import { fullName } from "../../syntax/imports";
import { is, statementOf } from "../../syntax/query";
import { valueOf } from "../../syntax/scopes";
import type { Call, Expression, Node } from "../../syntax/tree";

type Family = "distribution" | "curve" | "field" | "tree" | "test" | "distance" | "model" | "other";

export interface PointCall {
  call: Call;
  family: Family;
  name: string;
}

/** The most elements in an argument for which a call is still mostly overhead. */
const FEW: Record<Family, number> = {
  distribution: 8,
  curve: 8,
  field: 16,
  tree: 16,
  test: 1000,
  distance: 300,
  model: 300,
  other: 16,
};

const OF_DISTRIBUTIONS = /^(?:(?:log)?(?:pdf|pmf|cdf|sf)|ppf|isf)$/;
const TESTS =
  /^scipy\.stats\.(?:ttest_\w+|pearsonr|spearmanr|linregress|mannwhitneyu|ranksums|wilcoxon|f_oneway|kruskal|chisquare|ks_2samp|skew|kurtosis|sem|entropy|zscore|iqr|gmean)$/;
const CURVES = /interp1d|Spline$|Poly$|(?:Pchip|Akima1D)Interpolator/;
const FIELDS = /(?:RegularGrid|ND|2D)Interpolator/;

/** The class of the library's object that an expression holds or makes. */
function classOf(program: Program, node: Expression): string {
  const made = valueOf(node) ?? node;
  return (
    fullName(node) ??
    (is(made, "Call") ? fullName(made.func) : null) ??
    program.valueOf(node)?.type ??
    ""
  );
}

export function isDistribution(program: Program, { func }: Call): boolean {
  if (!is(func, "Attribute") || !OF_DISTRIBUTIONS.test(func.attr)) return false;
  const owner = classOf(program, func.value);
  return owner.startsWith("scipy.") && !/multi|kde|dirichlet|wishart|matrix/.test(owner);
}

function familyOf(program: Program, call: Call): Family | null {
  const { func } = call;
  const callee =
    program.valueOf(func)?.kind === "other" ? program.valueOf(func)!.type : classOf(program, func);
  const [owner, method] = is(func, "Attribute")
    ? [classOf(program, func.value), func.attr]
    : ["", ""];
  if (isDistribution(program, call)) return "distribution";
  if (TESTS.test(fullName(func) ?? "")) return "test";
  if (/^scipy\.spatial\.distance\.(?!cdist|pdist|squareform)/.test(callee)) return "distance";
  if (callee.startsWith("scipy.") && !fullName(func)) {
    if (FIELDS.test(callee)) return "field";
    if (CURVES.test(callee) && !callee.includes("Bivariate")) return "curve";
    if (/kde|Interpolator|Spline/.test(callee)) return "other";
  }
  if (owner.startsWith("sklearn."))
    return /^(?:predict|transform|decision_function)/.test(method) ? "model" : null;
  if (!owner.startsWith("scipy.")) return null;
  if (owner.endsWith("KDTree")) return /^query(?:_ball_point)?$/.test(method) ? "tree" : null;
  if (owner.includes("multivariate_normal") && method.endsWith("pdf")) return "field";
  return /^(?:rvs|ev|evaluate)$/.test(method) || owner.includes("Rotation") ? "other" : null;
}

export function pointCallAt(program: Program, call: Node): PointCall | null {
  const family = is(call, "Call") && familyOf(program, call);
  if (!family) return null;
  const { func } = call;
  const given = family === "field" ? call.args.slice(0, 1) : allArguments(call);
  const sizes = given.map((each) =>
    sizeOf(
      shapeOf(program, each) ?? {
        shape: [program.valueOf(each)?.kind === "list" ? program.valueOf(each)!.length! : NaN],
      },
    ),
  );
  const drawsMany = call.keywords.some(
    ({ arg, value }) => arg === "size" && !(is(value, "Constant") && value.value === 1),
  );
  if (drawsMany || sizes.some((size) => size > FEW[family])) return null;
  const { trips } = program.tripsOf(statementOf(call));
  const isUnsized = sizes.some(Number.isNaN) || family === "tree";
  if (
    isUnsized &&
    program.secondsIn(statementOf(call), "self") / trips > (family === "tree" ? 2e-4 : 3e-3)
  )
    return null;
  return {
    call,
    family,
    name: is(func, "Attribute") ? func.attr : is(func, "Name") ? func.id : "an interpolator",
  };
}
