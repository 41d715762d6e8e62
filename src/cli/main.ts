#!/usr/bin/env node
import { version } from "../../package.json";
import { quote } from "../report/format";
import { errorMessage, InputError, isInputError } from "../report/input-error";
import { invoke, type Command } from "./command";
import { clearProgress } from "./progress";
import { printable } from "./terminal";

const COMMANDS: Record<string, [about: string, load: () => Promise<{ default: Command }>]> = {
  run: ["run a study on your files, or on its sample", () => import("./commands/run")],
  stats: ["introgression statistics alone, at full speed", () => import("./commands/stats")],
  link: ["turn a saved Report into a permalink", () => import("./commands/link")],
  show: ["print the Report in a permalink or a file", () => import("./commands/show")],
};

const HELP = `whyslow: drop in a file, see why it is slow, and see the fix measured.

  whyslow [--port N]  serve the dashboard on this machine
${Object.entries(COMMANDS)
  .map(([name, [about]]) => `  whyslow ${name.padEnd(10)}  ${about}`)
  .join("\n")}

whyslow COMMAND --help describes each. Bad input ends with exit status 2.`;

async function main([first, ...rest]: string[]): Promise<void> {
  if (["--help", "-h", "help"].includes(first))
    return rest.length > 0 ? main([rest[0], "--help"]) : console.log(HELP);
  if (first === "--version") return console.log(version);
  if (first === undefined || first.startsWith("-")) {
    return invoke((await import("./commands/serve")).default, process.argv.slice(2));
  }
  if (!Object.hasOwn(COMMANDS, first)) {
    const known = Object.keys(COMMANDS).join(", ");
    throw new InputError(
      `There is no command ${quote(first)}; there are ${known}. To study a file: whyslow run FILE`,
    );
  }
  return invoke((await COMMANDS[first][1]()).default, rest);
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
