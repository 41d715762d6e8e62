/** Parameters arrive as text, from a form or from --set. The study's schema says what they mean. */
import { formatNames, formatParameter, quote } from "../report/format";
import { InputError } from "../report/input-error";
import { z } from "../report/zod";

export type Settings = Record<string, string>;

export interface Field {
  name: string;
  title: string;
  description: string;
  type: string;
  choices?: string[];
  /** The default as text, or empty where it depends on the file or the machine. */
  preset: string;
}

export function fieldsOf(schema: z.ZodType): Field[] {
  const properties = z.toJSONSchema(schema).properties as Record<
    string,
    z.core.JSONSchema.JSONSchema
  >;
  return Object.entries(properties).map(([name, property]) => ({
    name,
    title: property.title ?? name,
    description: property.description ?? "",
    type: String(property.type),
    choices: property.type === "boolean" ? ["true", "false"] : property.enum?.map(String),
    preset: String(property.default ?? ""),
  }));
}

/** Names with a comma in them can be given as a JSON array. */
export function formatSetting(value: unknown): string {
  if (!Array.isArray(value)) return String(value ?? "");
  return value.some((item) => /[,[]|^\s|\s$/.test(String(item)))
    ? JSON.stringify(value)
    : value.join(",");
}

/** The settings that would give these parameters again. */
export function settingsOf(params: object): Settings {
  return Object.fromEntries(
    Object.entries(params).map(([name, value]) => [name, formatSetting(value)]),
  );
}

function listOf(text: string): unknown {
  try {
    if (text.startsWith("[")) return JSON.parse(text);
  } catch {
    // A name may start with a bracket.
  }
  return text.split(",").map((item) => item.trim());
}

function valueOf({ name, title, type, choices }: Field, text: string): unknown {
  const parameter = formatParameter(title, name);
  if (choices) {
    const choice = choices.find((each) => each === text.toLowerCase().replaceAll("_", "-"));
    if (!choice)
      throw new InputError(
        `${parameter} must be one of ${formatNames(choices, 20)}, not ${quote(text)}.`,
      );
    return type === "boolean" ? choice === "true" : choice;
  }
  if (type === "array") return listOf(text);
  if (type === "string") return text;
  const digits = /^[1-9]\d{0,2}([,_ ]\d{3})+$/.test(text) ? text.replace(/\D/g, "") : text;
  const number = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : NaN;
  if (type === "integer" ? Number.isInteger(number) : Number.isFinite(number)) return number;
  throw new InputError(
    `${parameter} must be a ${type === "integer" ? "whole " : ""}number, not ${quote(text)}.`,
  );
}

/** Zod words a bound for programmers: "Too small: expected number to be >=3". */
function reasonOf(issue: z.core.$ZodIssue): string {
  if (issue.code === "too_small" && issue.origin === "number")
    return `it must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}`;
  if (issue.code === "too_big" && issue.origin === "number")
    return `it must be ${issue.inclusive ? "at most" : "below"} ${issue.maximum}`;
  if (issue.code === "invalid_type" && issue.expected === "number") return "it must be a number";
  return issue.message;
}

function fieldNamed(name: string, fields: readonly Field[]): Field {
  const field = fields.find((each) => each.name === name);
  if (field) return field;
  const known = fields.map((each) => each.name).join(", ");
  throw new InputError(`There is no parameter named ${quote(name)}. This study has: ${known}.`);
}

/** An empty setting means the default. */
export function parseSettings<Params>(schema: z.ZodType<Params>, settings: Settings): Params {
  const fields = fieldsOf(schema);
  const values = Object.entries(settings).flatMap(([name, text]) => {
    const field = fieldNamed(name, fields);
    return text.trim() === "" ? [] : [[name, valueOf(field, text.trim())]];
  });
  const parsed = schema.safeParse(Object.fromEntries(values));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const name = String(issue.path[0]);
  const parameter = formatParameter(fieldNamed(name, fields).title, name);
  throw new InputError(
    `${parameter} cannot be ${quote(settings[name] ?? "")}: ${reasonOf(issue)}.`,
  );
}
