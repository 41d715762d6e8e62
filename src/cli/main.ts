#!/usr/bin/env node
import { Command, CommanderError, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { version } from "../../package.json";
import { printable } from "../document/terminal";
import { quote } from "../report/format";
import { errorMessage, InputError, isInputError } from "../report/input-error";
import { errorOnFile } from "./on-file";
import { clearProgress } from "./progress";

const COMMANDS = new Map<string, () => Promise<{ command: CommandUnknownOpts }>>([
  ["record", () => import("./commands/record")],
  ["fix", () => import("./commands/fix")],
  ["run", () => import("./commands/run")],
  ["scale", () => import("./commands/scale")],
  ["compare", () => import("./commands/compare")],
  ["stats", () => import("./commands/stats")],
  ["index", () => import("./commands/index")],
  ["show", () => import("./commands/show")],
  ["link", () => import("./commands/link")],
  ["export", () => import("./commands/export")],
  ["slurm", () => import("./commands/slurm")],
  ["merge", () => import("./commands/merge")],
  ["serve", () => import("./commands/serve")],
]);

const HELP = ["--help", "-h", "help"];

const program = new Command("whyslow")
  .description("Drop in a file, see why it is slow, and see the fix measured.")
  .version(version, "--version")
  .addHelpText("after", "\nWith no command it serves. Bad input ends with exit status 2.")
  .enablePositionalOptions()
  .showSuggestionAfterError(false)
  // Its errors are thrown instead, and reported below like any other bad input.
  .configureOutput({ outputError() {} })
  .exitOverride();

/** Commander would take `--out --json` to mean a file of that name. */
function refuseMissingValues({ options }: CommandUnknownOpts, args: readonly string[]): void {
  const own = args.includes("--") ? args.slice(0, args.indexOf("--") + 1) : args;
  const bare = options.find(
    ({ required, long }) =>
      required && own.some((word, at) => word === long && /^-./.test(own[at + 1] ?? "")),
  );
  if (bare)
    throw new InputError(
      `${bare.long} needs a value. Write one that begins with a dash as ${bare.long}=-….`,
    );
}

async function main(args: string[]): Promise<void> {
  const [first = "serve", ...rest] = args;
  if (HELP.includes(first) && rest.length > 0) return main([rest[0], "--help"]);
  if (HELP.includes(first) || first === "--version") {
    for (const load of COMMANDS.values()) program.addCommand((await load()).command);
    return void program.parse(args, { from: "user" });
  }
  if (first.startsWith("-")) return main(["serve", ...args]);

  // Only the one command is loaded, so that it starts quickly.
  const { command } = (await COMMANDS.get(first)?.()) ?? {};
  if (!command) {
    const known = [...COMMANDS.keys()].join(", ");
    throw new InputError(
      `There is no command ${quote(first)}; there are ${known}. To study a file: whyslow run FILE`,
    );
  }
  refuseMissingValues(command, rest);
  await program
    .addCommand(command.copyInheritedSettings(program))
    .parseAsync([first, ...rest], { from: "user" });
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  clearProgress();
  const isBadInput = isInputError(error) || error instanceof CommanderError;
  const stack = !isBadInput && error instanceof Error ? error.stack : undefined;
  console.error(`whyslow: ${stack ?? printable(errorMessage(error).replace(/^error: /, ""))}`);
  process.exitCode = isBadInput ? 2 : 1;
}

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(errorOnFile("standard output", error));
  process.exit();
});

main(process.argv.slice(2)).catch(fail);
