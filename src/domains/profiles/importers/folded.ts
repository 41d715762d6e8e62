/** Folded stacks: `outer;inner count` on each line, in no order. */
import { atLine } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { sum } from "../../../analysis/statistics";
import { formatCount, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Profile } from "../profile";
import { wholeLines } from "../../../io/whole-file";
import { Samples } from "./samples";
import { NO_STACK } from "../stack-lane";

/** As py-spy writes a frame, and as Python's own sampler does. */
const WITH_SOURCE = [
  /^(?<name>.+?) \((?<file>.+):(?<line>\d+)\)$/,
  /^(?<name>.+?) \((?<file>.+\.py|<.+>)\)$/,
  /^(?<file>.+\.py|<[^<>]+>):(?<name>[^:]+):(?<line>\d+)$/,
];

function partsOf(text: string): Partial<Record<string, string>> {
  const pattern = text.length < 2000 && WITH_SOURCE.find((each) => each.test(text));
  return (
    (pattern && pattern.exec(text)?.groups) || { name: text.replace(/^tid:(\d+)$/, "thread ($1)") }
  );
}

/** difffolded.pl writes two counts. Numbers that tell stacks apart, as in `step 1`, are part of a name. */
function refuseTwoCounts(file: string, stacks: readonly { stack: string; count: number }[]): void {
  const FIRST_COUNT = /[ \t](\d+(?:\.\d+)?)$/;
  if (stacks.length < 2 || !stacks.every(({ stack }) => FIRST_COUNT.test(stack))) return;
  if (new Set(stacks.map(({ stack }) => stack.replace(FIRST_COUNT, ""))).size < stacks.length)
    return;
  const before = sum(stacks.map(({ stack }) => Number(FIRST_COUNT.exec(stack)?.[1])));
  const after = sum(stacks.map(({ count }) => count));
  const cause = `each stack has two counts, so this holds two profiles, of ${formatCount(before)} and ${formatCount(after)} samples. Give the two files that it was made from to whyslow compare, or drop both on the page.`;
  throw fileError(file, null, cause);
}

export function read(source: ByteSource): Profile {
  const stacks = wholeLines(source).flatMap((written, index) => {
    const line = written.trim();
    const gap = Math.max(line.lastIndexOf(" "), line.lastIndexOf("\t"));
    const count = line.slice(gap + 1);
    const isCount = /^\d{1,15}(\.\d+)?$/.test(count);
    if (line === "" || (line.startsWith("#") && !(isCount && line.includes(";")))) return [];
    if (isCount) return { stack: line.slice(0, gap + 1).trimEnd(), count: Number(count) };
    const cause = `a stack must end in a space and its count, not in ${quote(count)}.`;
    throw fileError(source.name, atLine(index + 1), cause);
  });
  refuseTwoCounts(source.name, stacks);

  const samples = new Samples(source.name);
  const known = new Map<string, number>();
  function placeOf(text: string): number {
    let place = known.get(text);
    if (place === undefined) {
      const { name, file, line = 0 } = partsOf(text);
      known.set(text, (place = samples.placeOf(name || NO_STACK, file, Number(line))));
    }
    return place;
  }
  for (const { stack, count } of stacks) samples.add(stack.split(";").map(placeOf), count);
  return samples.finish("samples");
}
