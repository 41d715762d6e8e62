import { isImport } from "../../program/activities";
import { libraryCallsOf, secondsOf, type HotStatement, type Program } from "../../program/program";
import { descendants, dottedName, isStatement } from "../../syntax/query";
import type { Node, Statement } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { hotLine } from "./rule";

const MOST_VALUES = 4;
const UNINTERESTING = new Set(["module", "function", "number", "other"]);

/** Of a loop or an `if`, the head alone. */
const headOf = (statement: Statement): Node[] =>
  statement.children.filter((child) => !isStatement(child));

function valuesIn(program: Program, statement: Statement): { name: string; type: string }[] {
  const named = descendants(headOf(statement), "Name", "Attribute").flatMap((node) => {
    const [name, value] = [dottedName(node), program.valueOf(node) ?? program.resultOf(node)];
    return name && value && !UNINTERESTING.has(value.kind) ? [{ ...value, name }] : [];
  });
  const sizeOf = ({ bytes, length }: (typeof named)[number]): number => bytes ?? 8 * (length ?? 0);
  return [...new Map(named.map((value) => [value.name, value])).values()]
    .toSorted((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, MOST_VALUES);
}

export function describeHot(program: Program, { statement, line, seconds }: HotStatement): Found {
  const head = headOf(statement);
  const region = head.length > 0 && "body" in statement ? head : statement;
  const activities = program.activitiesIn(region, "self");
  const byCallee = new Map<string, number>();
  for (const activity of activities) {
    const [call] = libraryCallsOf(activity);
    if (!call) continue;
    const name = call.library === "python" ? call.name : `${call.library}'s ${call.name}`;
    byCallee.set(name, (byCallee.get(name) ?? 0) + activity.seconds);
  }
  const { runs, estimated } = program.tripsOf(statement);
  const facts = {
    runs: { trips: runs, estimated },
    values: valuesIn(program, statement),
    callee: [...byCallee].find(([, time]) => time > seconds / 2)?.[0],
    isImport:
      statement.kind.startsWith("Import") || secondsOf(activities.filter(isImport)) > seconds / 2,
  };
  return found(hotLine, { at: statement, line, region, seconds, facts });
}
