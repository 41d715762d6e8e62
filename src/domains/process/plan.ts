/** From the words after `whyslow scale` to what will be run. */
import { UNNAMED_PROGRAM } from "../../analysis/scaling";
import { workerCounts } from "../../engine/sampling";
import { plural, quote } from "../../report/format";
import { InputError } from "../../report/input-error";
import type { Command, Plan } from "./sweep";

const SEPARATOR = "--vs";
const MAX_COMMANDS = 12;
const MAX_CORES = 4096;
const MAX_SAMPLES = 100;
const SAMPLES_FOR_SCALING = 5;
/** A verdict between builds needs tighter intervals than the shape of a curve does. */
const SAMPLES_FOR_BUILDS = 9;

function wholeNumber(text: string, option: string, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new InputError(`${option} takes whole numbers from 1 to ${most}, not ${quote(text)}.`);
}

function coreCounts(list: string): number[] {
  const items = list.trim().split(/\s*,\s*|\s+/);
  const counts = items.map((item) => wholeNumber(item, "--cores", MAX_CORES));
  return [...new Set(counts)].toSorted((a, b) => a - b);
}

function commandsOf(words: readonly string[], names?: string): Command[] {
  const labels = names?.split(",").map((name) => name.trim());
  // With one name there is one command, which may then have a --vs of its own.
  const lines: string[][] = [[]];
  for (const word of words) {
    if (word === SEPARATOR && labels?.length !== 1) lines.push([]);
    else lines[lines.length - 1].push(word);
  }
  if (lines.some((argv) => !argv[0]))
    throw new InputError("A command is missing. For example: whyslow scale -- python script.py");
  if (lines.length > MAX_COMMANDS)
    throw new InputError(`At most ${MAX_COMMANDS} commands can be compared at once.`);
  if (labels && labels.length !== lines.length) {
    const counts = `${plural(labels.length, "name")} for ${plural(lines.length, "command")}`;
    throw new InputError(`--names gives ${counts}. Put ${SEPARATOR} between commands.`);
  }
  if (labels && (labels.includes("") || new Set(labels).size < labels.length))
    throw new InputError("--names needs a different name for each command.");
  const fallback = (index: number): string =>
    lines.length === 1 ? UNNAMED_PROGRAM : String.fromCharCode(65 + index);
  return lines.map((argv, index) => ({ label: labels?.[index] ?? fallback(index), argv }));
}

/** Several commands are compared on all the cores alone, unless `cores` asks for more. */
export function planOf(
  words: readonly string[],
  { cores, samples, names }: { cores?: string; samples?: string; names?: string },
  allotted: number,
): Plan {
  const commands = commandsOf(words, names);
  const isComparison = commands.length > 1;
  const usualCounts = isComparison ? [allotted] : workerCounts(allotted, allotted);
  const usualSamples = isComparison ? SAMPLES_FOR_BUILDS : SAMPLES_FOR_SCALING;
  return {
    commands,
    counts: cores === undefined ? usualCounts : coreCounts(cores),
    samples: samples === undefined ? usualSamples : wholeNumber(samples, "--samples", MAX_SAMPLES),
    mayAddRounds: samples === undefined,
  };
}
