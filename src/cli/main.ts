#!/usr/bin/env node
import { basename } from "node:path";
import { version } from "../../package.json";
import { printable } from "../document/terminal";
import { quote } from "../report/format";
import { errorMessage, InputError, isInputError } from "../report/input-error";
import { invoke, type Command } from "./command";
import { clearProgress } from "./progress";

const modules = import.meta.glob<Command>(["./commands/*.ts", "!**/*.test.ts"], {
  import: "default",
});

/** Each file in commands/ is one, loaded only when it is used. */
const COMMANDS = new Map(
  Object.entries(modules).map(([path, load]) => [basename(path, ".ts"), load]),
);

async function help(): Promise<string> {
  const lines = await Promise.all(
    Array.from(
      COMMANDS,
      async ([name, load]) => `  whyslow ${name.padEnd(8)} ${(await load()).summary}`,
    ),
  );
  return `whyslow: drop in a file, see why it is slow, and see the fix measured.

${lines.join("\n")}

With no command it serves. whyslow COMMAND --help describes each. Bad input ends with exit status 2.`;
}

async function main(args: string[]): Promise<void> {
  const [first = "serve", ...rest] = args;
  if (["--help", "-h", "help"].includes(first)) {
    return rest.length > 0 ? main([rest[0], "--help"]) : console.log(await help());
  }
  if (first === "--version") return console.log(version);
  if (first.startsWith("-")) return main(["serve", ...args]);
  const load = COMMANDS.get(first);
  if (load) return invoke(await load(), rest);
  const known = [...COMMANDS.keys()].join(", ");
  throw new InputError(
    `There is no command ${quote(first)}; there are ${known}. To study a file: whyslow run FILE`,
  );
}

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  throw error;
});

main(process.argv.slice(2)).catch((error: unknown) => {
  clearProgress();
  const detail = !isInputError(error) && error instanceof Error ? error.stack : undefined;
  console.error(`whyslow: ${detail ?? printable(errorMessage(error))}`);
  process.exitCode = isInputError(error) ? 2 : 1;
});
