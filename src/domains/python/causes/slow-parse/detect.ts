import { sum } from "../../../../analysis/statistics";
import type { Program } from "../../program/program";
import { statementOf } from "../../syntax/query";
import { found, type Detector, type Found } from "../detector";
import { byHome, hotExpressions, statementsOf, timesRun } from "../sites";
import { rewriteDates } from "./dates";
import { parseAt, type Parse } from "./parses";
import { slowParse } from "./rule";
import { rewriteTable } from "./tables";

/** The conversion of the digits remains, and is half the time of `float`. */
const savedShare = ({ name }: Parse): number => (/^(?:float|int)$/.test(name) ? 0.55 : 0.85);

function describe(program: Program, parses: Parse[]): Found {
  const region = statementsOf(parses.map(({ func }) => func));
  const slowest = region
    .map((statement) =>
      parses
        .filter(({ func }) => statementOf(func) === statement)
        .reduce((a, b) => (savedShare(b) * b.seconds > savedShare(a) * a.seconds ? b : a)),
    )
    .toSorted((a, b) => b.seconds - a.seconds);
  const [worst] = slowest;
  const { form, func, call, name } = worst;
  const calls = timesRun(program, func);
  const isCounted = call && calls.trips > 1 && !/column|reader/.test(form);
  return found(slowParse, {
    at: statementOf(func),
    line: func.line,
    region,
    seconds: sum(slowest.map(({ seconds }) => seconds)),
    saving: sum(slowest.map((each) => each.seconds * savedShare(each))),
    supersedes: ["python-loop", "tiny-calls", "single-threaded"],
    facts: {
      form,
      callee: name.startsWith("dateutil") ? name : name.split(".").at(-1)!,
      calls: isCounted ? calls : undefined,
    },
    rewrites: () =>
      /numbers|reader/.test(form) && name !== "pandas.to_numeric"
        ? rewriteTable(program, worst)
        : rewriteDates(
            program,
            parses.filter((each) => each.name === name),
          ),
  });
}

export const detectSlowParse: Detector = (program) => {
  const parses = hotExpressions(program).flatMap((node) => parseAt(program, node) ?? []);
  return byHome(parses, ({ func }) => func).map((group) => describe(program, group));
};
