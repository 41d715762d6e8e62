import { sum } from "../../../../analysis/statistics";
import type { Program } from "../../program/program";
import type { Rewrites } from "../../rewrite";
import { ancestors, contains, dottedName, is, statementOf } from "../../syntax/query";
import { found, type Detector, type Found } from "../detector";
import { offer } from "../draft";
import { byHome, expressionsOf, hottest, statementsOf } from "../sites";
import { byPlainContainers } from "./cells";
import { byAggregations } from "./groups";
import { byGroupTotals, byPositions } from "./masks";
import { allPointsAtOnce, byFormulas } from "./point-rewrites";
import { byColumns, byPlainRows } from "./rows";
import { tinyCalls, type Form } from "./rule";
import { overheadIn, siteAt, type Site } from "./sites";
import { tableUnder } from "./tables";

/** Where a region has several, the first explains the others. */
const ORDER: Form[] = ["groups", "windows", "rows", "masks", "items", "cells", "points"];

function rewritesOf(program: Program, sites: Site[]): Rewrites {
  const [{ form, node }] = sites;
  const nodes = sites.filter((each) => each.form === form).map((each) => each.node);
  switch (form) {
    case "points":
      return offer(
        () => allPointsAtOnce(program, nodes),
        () => byFormulas(program, nodes),
      );
    case "masks":
      return offer(
        () => byGroupTotals(program, nodes),
        () => byPositions(program, nodes),
      );
    case "groups":
    case "windows":
      return offer(() =>
        byAggregations(
          program,
          nodes.filter((it) => statementOf(it) === statementOf(node)),
        ),
      );
    case "cells":
      return offer(() => byPlainContainers(program, node));
    default:
      return offer(
        () => byColumns(program, node),
        () => (form === "rows" ? byPlainRows(program, node) : null),
      );
  }
}

function describe(program: Program, group: Site[]): Found[] {
  const cost = ({ node }: Site): number => program.secondsIn(statementOf(node));
  const sites = group.toSorted(
    (a, b) => ORDER.indexOf(a.form) - ORDER.indexOf(b.form) || cost(b) - cost(a),
  );
  const [{ form, node, callee, calls }] = sites;
  const region =
    form === "points" ? statementsOf(sites.map((each) => each.region)) : [sites[0].region];
  const rewrites = (): Rewrites => rewritesOf(program, sites);
  // Python code that has no form for columns would be as slow in any other loop.
  if (form === "items" && rewrites().candidates.length === 0) return [];
  const overhead = sum(region.map((each) => overheadIn(program, each, form)));
  const isFrameless = form === "points" && callee.startsWith("query");
  const seconds = /items|windows/.test(form) || isFrameless ? program.secondsIn(region) : overhead;
  const isCalledBack = form !== "points" && !/^(?:iterrows|groupby|loc)$/.test(callee);
  const table = form === "points" ? null : tableUnder(program, node);
  const [name, value] = table ? [dottedName(table), program.valueOf(table)] : [];
  const at = hottest(
    program,
    statementsOf(sites.filter((it) => it.form === form).map((it) => it.node)),
  );
  return [
    found(tinyCalls, {
      at,
      line: statementOf(node) !== at ? at.line : is(node, "Call") ? node.func.endLine : node.line,
      region: [...region, ...statementsOf(sites.map((each) => each.node))],
      seconds,
      saving: 0.9 * seconds,
      supersedes: ["python-loop", "linear-search", "single-threaded"],
      facts: {
        form,
        callee,
        table: name && value ? { ...value, name } : undefined,
        calls: isCalledBack ? undefined : calls,
      },
      rewrites,
    }),
  ];
}

export const detectTinyCalls: Detector = (program) => {
  const hot = program.hot.map(({ statement }) => statement);
  const loops = hot.flatMap(ancestors).filter((each) => is(each, "For"));
  const nodes = [...new Set([...hot, ...loops])].flatMap(expressionsOf);
  const sites = nodes.flatMap((node) => siteAt(program, node) ?? []);
  const others = sites.filter(({ form }) => form !== "points");
  const points = sites.filter(({ form }) => form === "points");
  // A row of iterrows is indexed like a Series, which says nothing new.
  const isExplained = (site: Site): boolean =>
    site.form === "cells" &&
    others.some(
      ({ form, region }) =>
        form !== "cells" &&
        program.activitiesIn(region).includes(program.activitiesIn(site.node)[0]) &&
        !contains(region, site.node),
    );
  const kept = others.filter((site) => !isExplained(site));
  const regions = [...new Set(kept.map(({ region }) => region))];
  return [
    ...regions.map((region) => kept.filter((site) => site.region === region)),
    ...byHome(points, ({ node }) => node),
  ].flatMap((group) => describe(program, group));
};
