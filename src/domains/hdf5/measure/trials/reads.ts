/** The same values from the same file, asked for in another way. */
import { product } from "../../../../analysis/statistics";
import { concatenate } from "../../../../io/bytes";
import { extentOf } from "../../selection";
import type { Box, Read } from "../calls";
import { areEqual, type Original, type Pair } from "./pair";

export interface ReadsTrial {
  fix: "unstrided" | "one-by-one";
  read: Read & { box: Box };
}

function spanOf({ start, count, step }: Box): Box {
  const extents = count.map((each, axis) => extentOf({ count: each, step: step[axis] }));
  return { start, count: extents, step: step.map(() => 1) };
}

/** What the steps of `box` pick from the values of its span. */
function picked(values: Uint8Array, box: Box): Uint8Array {
  const { count, step } = box;
  const span = spanOf(box).count;
  const itemBytes = values.length / product(span);
  const kept = new Uint8Array(product(count) * itemBytes);
  let end = 0;
  function pick(axis: number, outer: number): void {
    for (let index = 0; index < count[axis]; index++) {
      const at = outer * span[axis] + index * step[axis];
      if (axis < count.length - 1) pick(axis + 1, at);
      else for (let byte = 0; byte < itemBytes; byte++) kept[end++] = values[at * itemBytes + byte];
    }
  }
  pick(0, 0);
  return kept;
}

function slicesOf({ start, count, step }: Box): Box[] {
  const axis = count.findIndex((each) => each > 1);
  return Array.from({ length: count[axis] }, (_, index) => ({
    start: start.with(axis, start[axis] + index * step[axis]),
    count: count.with(axis, 1),
    step,
  }));
}

export function readsPair({ library, source }: Original, { fix, read }: ReadsTrial): Pair {
  const boxes = fix === "unstrided" ? [spanOf(read.box)] : slicesOf(read.box);
  const calls = boxes.map((box) => ({ ...read, box }));
  const values = concatenate(library.results(calls));
  const [expected] = library.results([read]);
  return {
    control: { source, calls: [read] },
    fixed: { source, calls },
    agrees: areEqual(expected, fix === "unstrided" ? picked(values, read.box) : values),
  };
}
