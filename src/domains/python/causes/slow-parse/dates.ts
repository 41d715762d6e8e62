/** Rewrites for dates that are parsed one at a time. */
import { stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import { withKeywords } from "../../syntax/arguments";
import { codeOf, indent } from "../../syntax/edit";
import { repr } from "../../syntax/literals";
import { argumentOf, descendants, is } from "../../syntax/query";
import { valueOf } from "../../syntax/scopes";
import { replaceExpression } from "../../syntax/substitute";
import type { Call, Expression, Node } from "../../syntax/tree";
import { inBatches } from "../batch";
import { Draft, offer, refuse } from "../draft";
import { byFormat, byIso, byTrial, isUnambiguous } from "./formats";
import type { Parse } from "./parses";

const MOST_FORMATS = 2;
const DIRECTLY = "Read the dates' digits directly";

const textOfConstant = (node: Expression | null): string | null =>
  node && stringOf(valueOf(node) ?? node);

function isDayFirst(call: Call | null): boolean {
  const given = call && argumentOf(call, null, "dayfirst");
  return is(given, "Constant") && given.value === true;
}

/** The data's text is never recorded, but the program may name its format somewhere. */
function formatsMentioned(
  program: Program,
  fits: (format: string) => boolean = () => true,
): string[] {
  const modules = program.recording.sources.flatMap(({ file }) => program.module(file) ?? []);
  const texts = descendants(modules, "Constant").flatMap((each) => stringOf(each) ?? []);
  const isFormat = (text: string): boolean => /^%[a-zA-Z].{4,40}$/.test(text) && fits(text);
  return [...new Set(texts.filter(isFormat))].slice(0, MOST_FORMATS);
}

/** The `column.apply(…)` that hands each item to the parser and does nothing else. */
function applyOf({ func, call }: Parse): { whole: Call; column: Expression } | null {
  const lambda = call?.parent;
  const isBare =
    is(lambda, "Lambda") && is(call!.args[0], "Name") && call!.args[0].id === lambda.args[0]?.name;
  const whole = call ? isBare && lambda.parent : func.parent;
  if (!whole || !is(whole, "Call") || !is(whole.func, "Attribute")) return null;
  const isPlain = /^(?:apply|map)$/.test(whole.func.attr) && !argumentOf(whole, null, "axis");
  return isPlain ? { whole, column: whole.func.value } : null;
}

/** The options with which pandas reads a column as the parser read each item. */
function optionsOf(program: Program, parse: Parse): string[] {
  const { name, call } = parse;
  const keywords = (call ?? applyOf(parse)?.whole)?.keywords ?? [];
  const options = keywords.map((each) => codeOf(each));
  if (name.endsWith("strptime")) return [`format=${codeOf(call!.args[1])}`];
  if (call && call.args.length !== 1) refuse("The parser is given options by position.");
  const isOld = program.processes.some(({ packages }) => /^[01]\./.test(packages.pandas ?? ""));
  const isSettled = /numeric|timedelta/.test(name) || keywords.some(({ arg }) => arg === "format");
  // Otherwise the first text would decide between day and month for all.
  return isSettled || isOld ? options : [...options, 'format="mixed"'];
}

function inOneCall(program: Program, parses: Parse[]): Rewrite | null {
  const [{ name, func }] = parses;
  const draft = new Draft(func);
  const isPandas = /^pandas\.(?:to_|Timestamp)/.test(name);
  const whole = (parse: Parse, texts: string): string =>
    `${draft.library(name.startsWith("pandas.to_") ? name : "pandas.to_datetime")}(${[texts, ...optionsOf(program, parse)].join(", ")})`;
  if (parses.every(applyOf) && (isPandas || name === "datetime.datetime.strptime")) {
    for (const parse of parses) {
      const applied = applyOf(parse)!;
      draft.add(replaceExpression(applied.whole, whole(parse, codeOf(applied.column))));
    }
  } else if (isPandas && parses.every(({ call }) => call)) {
    const batches = parses.map((parse) => ({
      replaces: parse.call!,
      name: "parsed",
      code: (gather: (node: Expression) => string | null): string =>
        parse.call!.keywords.some(({ value }) => gather(value))
          ? refuse("The parser's options vary from trip to trip.")
          : whole(
              parse,
              gather(parse.call!.args[0]) ?? refuse("The text is the same in each trip."),
            ),
    }));
    inBatches(program, draft, batches);
  } else return null;
  return draft.rewrite("Parse them all in one call");
}

type Body = (name: string, otherwise: string, library: (name: string) => string) => string;

/** Puts a function of one text in the parser's place. */
function throughHelper(parses: Parse[], title: string, bodyOf: (parse: Parse) => Body): Rewrite {
  const draft = new Draft(parses[0].func);
  for (const parse of parses) {
    const { func, call, name } = parse;
    const literal = (node: Node): string => {
      const value = is(node, "keyword") ? node.value : (node as Expression);
      const constant = valueOf(value) ?? value;
      if (!is(constant, "Constant")) refuse("The parser's options are not constants.");
      return `, ${is(node, "keyword") ? `${node.arg}=` : ""}${codeOf(constant)}`;
    };
    const options = [...(call?.args.slice(1) ?? []), ...(call?.keywords ?? [])]
      .map(literal)
      .join("");
    const helper = draft.helper(
      "parse_date",
      (own, library) =>
        `def ${own}(text):\n${indent(bodyOf(parse)(own, `${library(name)}(text${options})`, library))}`,
      options,
    );
    draft.add(
      replaceExpression(call ?? func, call ? `${helper}(${codeOf(call.args[0])})` : helper),
    );
  }
  return draft.rewrite(title);
}

/** `Timestamp` reads one text as `to_datetime` does, without building an index or guessing a format. */
function asTimestamps(parses: Parse[]): Rewrite {
  if (parses.every(({ call }) => !call || call.args.length + call.keywords.length === 1)) {
    const draft = new Draft(parses[0].func);
    draft.add(parses.map(({ func }) => replaceExpression(func, draft.library("pandas.Timestamp"))));
    return draft.rewrite("Read each date with Timestamp");
  }
  return throughHelper(parses, "Read each date without building an index", ({ call }) => {
    const format = textOfConstant(call && argumentOf(call, null, "format"));
    if (!format?.includes("%") || /%[zZ]/.test(format) || call!.keywords.length > 1)
      refuse("The options of to_datetime have no counterpart for one date.");
    return (_, otherwise, library) => `try:
\treturn ${library("pandas.Timestamp")}(${library("datetime.datetime")}.strptime(text, ${repr(format)}))
except (TypeError, ValueError):
\treturn ${otherwise}`;
  });
}

/** For a format that is held in a variable, and so is checked in each call. */
function ifFormatIs(parses: Parse[], format: string): Rewrite {
  const draft = new Draft(parses[0].func);
  const helper = draft.helper("parse_date", (own, library) => {
    const otherwise = `${library("datetime.datetime.strptime")}(text, form)`;
    return `def ${own}(text, form):\n${indent(byFormat(format, otherwise, library, `form == ${repr(format)} and `))}`;
  });
  return draft.add(parses.map(({ func }) => replaceExpression(func, helper))).rewrite(DIRECTLY);
}

function withFormat({ call, name }: Parse, format: string): Rewrite {
  const keyword = name === "pandas.to_datetime" ? "format" : "date_format";
  const given = argumentOf(call!, null, keyword);

  return new Draft(call!)
    .add(
      given
        ? replaceExpression(given, repr(format))
        : withKeywords(call!, { [keyword]: repr(format) }),
    )
    .rewrite("Give the format that the program names elsewhere");
}

function otherAttempts(program: Program, parses: Parse[]): (() => Rewrite)[] {
  const [{ name, form, call }] = parses;
  const formats = formatsMentioned(program, (it) =>
    isUnambiguous(it.replace("%y", "%Y"), isDayFirst(call)),
  );
  const unknown = (): never =>
    refuse("The dates' format is not in the source, and no data is recorded.");
  if (form === "column") return [...formats.map((it) => () => withFormat(parses[0], it)), unknown];
  if (name === "pandas.to_datetime") return [() => asTimestamps(parses)];
  const by = (title: string, body: (parse: Parse) => Body) => () =>
    throughHelper(parses, title, body);
  if (name === "datetime.datetime.strptime" && !textOfConstant(call?.args[1] ?? null))
    return [...formatsMentioned(program).map((it) => () => ifFormatIs(parses, it)), unknown];
  if (name === "datetime.datetime.strptime")
    return [
      by(
        DIRECTLY,
        (parse) => (_, otherwise, library) =>
          byFormat(textOfConstant(parse.call?.args[1] ?? null) ?? unknown(), otherwise, library),
      ),
    ];
  if (!name.startsWith("dateutil") || call?.keywords.some(({ arg }) => arg !== "dayfirst"))
    return [];
  return [
    ...formats.map((format) =>
      by(
        "Read dates of the known format directly",
        () => (_, otherwise, library) => byFormat(format, otherwise, library),
      ),
    ),
    ...(isDayFirst(call)
      ? []
      : [
          by(
            "Read ISO dates directly",
            () =>
              (_, ...rest) =>
                byIso(...rest),
          ),
        ]),
    by(
      "Find the dates' format once",
      () =>
        (own, ...rest) =>
          byTrial(own, isDayFirst(call), ...rest),
    ),
  ];
}

export const rewriteDates = (program: Program, parses: Parse[]): Rewrites =>
  offer(
    () => (parses[0].form === "column" ? null : inOneCall(program, parses)),
    ...otherAttempts(program, parses),
    () => refuse("This parser has no faster form that gives the same objects."),
  );
