/** Folded stacks: `outer;inner count` on each line, in no order. */
import { atLine } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { FrameTable, fromLanes, type Profile } from "../profile";
import { wholeLines } from "./input";
import { NO_STACK, StackLane } from "./stack-lane";

/** py-spy adds the line being run, which would split one function into several. */
const WITH_SOURCE = /^(.+?) \((?:(.+):\d+|(.+\.py|<.+>))\)$/;

export function read(source: ByteSource): Profile {
  const table = new FrameTable(source.name);
  const known = new Map<string, number>();
  function frameOf(text: string): number {
    let frame = known.get(text);
    if (frame === undefined) {
      const [, name = text, file, fileAlone] = (text.length < 2000 && WITH_SOURCE.exec(text)) || [];
      known.set(text, (frame = table.numberOf(name || NO_STACK, file ?? fileAlone)));
    }
    return frame;
  }

  const lane = new StackLane(source.name);
  for (const [index, written] of wholeLines(source).entries()) {
    const line = written.trim();
    const gap = Math.max(line.lastIndexOf(" "), line.lastIndexOf("\t"));
    const count = line.slice(gap + 1);
    const isCount = /^\d{1,15}(\.\d+)?$/.test(count);
    if (line === "" || (line.startsWith("#") && !(isCount && line.includes(";")))) continue;
    if (!isCount) {
      const cause = `a stack must end in a space and its count, not in ${quote(count)}.`;
      throw fileError(source.name, atLine(index + 1), cause);
    }
    const stack = line.slice(0, gap + 1).trimEnd();
    lane.sample(stack.split(";").map(frameOf), Number(count));
  }
  return { ...fromLanes(table, [lane.finish("")], { unit: "samples", counted: false }), lanes: [] };
}
