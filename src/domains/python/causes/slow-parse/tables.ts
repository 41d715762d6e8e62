/** Rewrites for tables of numbers that are read in Python. */
import { stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import { codeOf, indent, replaceStatements } from "../../syntax/edit";
import { calledName, fullName } from "../../syntax/imports";
import { argumentOf, is, statementOf } from "../../syntax/query";
import { replaceExpression } from "../../syntax/substitute";
import type { Call } from "../../syntax/tree";
import { Draft, offer, refuse } from "../draft";
import { linesAtOnce } from "./lines";
import type { Parse } from "./parses";

const AS_LOADTXT =
  /^(?:delimiter|usecols|comments|unpack|encoding|ndmin|max_rows|skip_header|dtype|names)$/;

function checkOptions(program: Program, call: Call, allowed: RegExp): void {
  const [source] = call.args;
  const dtype = argumentOf(call, null, "dtype");
  if (call.args.length !== 1 || call.keywords.some(({ arg }) => !allowed.test(arg ?? "")))
    refuse("genfromtxt is given options that a faster reader lacks.");
  if (dtype && !/^(?:float|numpy\.float\d+)$/.test(fullName(dtype) ?? ""))
    refuse("genfromtxt works out the columns' types.");
  const { kind = "text", type = "" } = program.valueOf(source) ?? {};
  if (kind === "other" && !type.includes("Path"))
    refuse("The file is open, and can be read only once.");
}

/** Only genfromtxt reads missing values, so it stays for a file that has some. */
function byLoadtxt(program: Program, call: Call): Rewrite {
  checkOptions(program, call, AS_LOADTXT);
  const [draft, statement] = [new Draft(call), statementOf(call)];
  if (!is(statement, "Assign", "Return") || statement.value !== call) {
    const helper = draft.helper(
      "read_table",
      (name, library) => `def ${name}(path, skip_header=0, **options):
\ttry:
\t\treturn ${library("numpy.loadtxt")}(path, skiprows=skip_header, **options)
\texcept ValueError:  # Some values are missing.
\t\treturn ${library("numpy.genfromtxt")}(path, skip_header=skip_header, **options)`,
    );
    if (argumentOf(call, null, "names")) refuse("The columns are named by the file.");
    return draft.add(replaceExpression(call.func, helper)).rewrite("Read the table with loadtxt");
  }
  const [names, skipped] = ["names", "skip_header"].map((each) => argumentOf(call, null, each));
  if (names && !(is(names, "Constant") && names.value === true)) refuse("The columns are renamed.");
  const kept = call.keywords.filter(
    ({ arg }) => !/names|skip_header/.test(arg!) && !(names && arg === "dtype"),
  );
  const rows = [skipped && codeOf(skipped), names && "1"].filter(Boolean).join(" + ");
  const given = [...call.args, ...call.keywords].map((each) => codeOf(each)).join(", ");
  const options = [
    ...[...call.args, ...kept].map((each) => codeOf(each)),
    rows && `skiprows=${rows}`,
    names && `dtype=${codeOf(call.func)}(${given}, max_rows=1).dtype`,
  ];
  const fast = `${draft.library("numpy.loadtxt")}(${options.filter(Boolean).join(", ")})`;
  const code = `try:
${indent(codeOf([statement], [replaceExpression(call, fast)]))}
except ValueError:  # Some values are missing.
${indent(codeOf([statement]))}`;
  return draft.add(replaceStatements(statement, code)).rewrite("Read the table with loadtxt");
}

function byPandas(program: Program, call: Call): Rewrite | null {
  if (!program.hasPackage("pandas")) return null;
  checkOptions(program, call, /^(?:delimiter|skip_header)$/);
  const draft = new Draft(call);
  const [delimiter, skipped] = ["delimiter", "skip_header"].map((it) => argumentOf(call, null, it));
  const options = [
    codeOf(call.args[0]),
    `sep=${delimiter ? codeOf(delimiter) : 'r"\\s+"'}`,
    ...(skipped ? [`skiprows=${codeOf(skipped)}`] : []),
    'header=None, comment="#", dtype=float',
  ];
  const code = `${draft.library("pandas.read_csv")}(${options.join(", ")}).to_numpy().squeeze().copy()`;
  return draft.add(replaceExpression(call, code)).rewrite("Read the table with pandas");
}

function byDefaultEngine(call: Call): Rewrite {
  const engine = argumentOf(call, null, "engine");
  const separator = argumentOf(call, 1, "sep") ?? argumentOf(call, null, "delimiter");
  const isPlain = !separator || /^(?:[^]|\\s\+)$/.test(stringOf(separator) ?? "");
  if (!engine || !isPlain || argumentOf(call, null, "skipfooter"))
    refuse("The parser in C needs a separator of one character or of spaces, and skips no footer.");
  return new Draft(call)
    .add(replaceExpression(engine, '"c"'))
    .rewrite("Use the parser written in C");
}

export function rewriteTable(program: Program, { form, func, call }: Parse): Rewrites {
  if (form === "numbers" || !call) return offer(() => linesAtOnce(program, func));
  if (calledName(call) !== "numpy.genfromtxt") return offer(() => byDefaultEngine(call));
  return offer(
    () => byLoadtxt(program, call),
    () => byPandas(program, call),
  );
}
