/** Options that several commands take. */
import { InvalidArgumentError, Option } from "@commander-js/extra-typings";
import type { Settings } from "../session/settings";

function addSetting(assignment: string, earlier: Settings = {}): Settings {
  const [, name, value] = /^(.+?)=(.*)$/s.exec(assignment) ?? [];
  if (name === undefined) throw new InvalidArgumentError("It must be name=value.");
  return { ...earlier, [name]: value };
}

export const SET = new Option(
  "--set <name=value>",
  "set a parameter of the study; may be repeated; see whyslow run --help",
).argParser<Settings>(addSetting);

export const POPULATIONS = new Option(
  "--populations <file>",
  "a population map: a sample and its population on each line",
);
export const WORKERS = new Option("--workers <n>", "by default one for each allotted core");
export const LABEL = new Option("--label <text>", "a name for this run, which links show too");
export const OUT = new Option(
  "--out <file>",
  "also save the Report: as a page if the name ends in .html, a post if .md, or else JSON",
);
export const JSON_OUTPUT = new Option("--json", "print one JSON document instead of tables");
