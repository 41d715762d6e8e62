import { parseArgs } from "node:util";
import { InputError } from "../report/input-error";

export interface Option {
  /** What its value is called in the help. An option without one is a switch. */
  value?: string;
  multiple?: true;
  help: string;
}

type Values<Options> = {
  [Name in keyof Options]?: Options[Name] extends { multiple: true }
    ? string[]
    : Options[Name] extends { value: string }
      ? string
      : boolean;
};

export interface Command<Options extends Record<string, Option> = Record<string, Option>> {
  /** A few words, for the list of commands. */
  summary: string;
  usage: string;
  about: string;
  options: Options;
  /** More help, which may have to load a study. */
  details?(): Promise<string>;
  run(operands: string[], values: Values<Options>): Promise<void>;
}

/** Only so that `run` gets the types of its own options. */
export function command<const Options extends Record<string, Option>>(
  definition: Command<Options>,
): Command {
  return definition as unknown as Command;
}

export const JSON_OPTION = { help: "print one JSON document instead of tables" };

async function helpOf({ usage, about, options, details }: Command): Promise<string> {
  const rows = Object.entries(options).map(([name, { value, help }]) => [
    `--${name} ${value ?? ""}`,
    help,
  ]);
  const width = Math.max(...rows.map(([flag]) => flag.length));
  const list = rows.map(([flag, help]) => `  ${flag.padEnd(width)}  ${help}`).join("\n");
  return [`Usage: whyslow ${usage}`, about, list, await details?.()].filter(Boolean).join("\n\n");
}

export async function invoke(definition: Command, args: string[]): Promise<void> {
  const options = Object.fromEntries(
    Object.entries(definition.options).map(([name, { value, multiple = false }]) => [
      name,
      { type: value ? "string" : "boolean", multiple } as const,
    ]),
  );
  let parsed;
  try {
    parsed = parseArgs({
      args,
      options: { ...options, help: { type: "boolean", short: "h" } },
      allowPositionals: true,
    });
  } catch (error) {
    const [problem] = (error as Error).message.split(/\.\s/);
    throw new InputError(`${problem}. Usage: whyslow ${definition.usage}`);
  }
  if (parsed.values.help) console.log(await helpOf(definition));
  else await definition.run(parsed.positionals, parsed.values as Values<Command["options"]>);
}
