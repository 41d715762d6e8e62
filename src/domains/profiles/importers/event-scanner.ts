/** Finds the times and kinds of trace events without making an object of each. See assembly/index.ts. */
import { decodeUtf8 } from "../../../io/encoding";
import { Wasm } from "../../../io/wasm";
import kernelUrl from "./assembly/index.wasm?url&inline";

type Place = "text" | "starts" | "ends" | "kinds" | "times" | "lengths";
type Exports = Record<Place | "capacity", { value: number }> & { scan(length: number): number };

/** Valid events that follow one another. The columns last until the next scan. */
export interface Scanned {
  /** Events that differ only in their times and in the values of their `args` share a number. -1 is none. */
  kinds: Int32Array;
  /** `ts` and `dur`, or NaN where only `event` can tell. */
  times: Float64Array;
  lengths: Float64Array;
  event(row: number): object;
}

export class EventScanner {
  private readonly wasm = new Wasm<Exports>(kernelUrl);

  /** The whole events at the start of the parts, and what follows them. Undefined if there are none. */
  scan(first: Uint8Array, second: Uint8Array): { events: Scanned; after: string } | undefined {
    const { wasm } = this;
    const { exports } = wasm;
    const length = first.length + second.length;
    if (length > exports.capacity.value) return undefined;
    const text = wasm.bytes(exports.text.value, length);
    text.set(first);
    text.set(second, first.length);
    const count = exports.scan(length);
    if (count === 0) return undefined;

    const starts = wasm.view(Uint32Array, exports.starts.value, count);
    const ends = wasm.view(Uint32Array, exports.ends.value, count);
    const textOf = (from: number, to: number): string =>
      decodeUtf8(text.subarray(starts[from], ends[to]));
    let asked = 0;
    let all: object[] | undefined;
    const events = {
      kinds: wasm.view(Int32Array, exports.kinds.value, count),
      times: wasm.view(Float64Array, exports.times.value, count),
      lengths: wasm.view(Float64Array, exports.lengths.value, count),
      event(row: number): object {
        // Many events are parsed sooner together than one by one.
        if (++asked > count / 4) all ??= JSON.parse(`[${textOf(0, count - 1)}]`);
        return all?.[row] ?? JSON.parse(textOf(row, row));
      },
    };
    return { events, after: decodeUtf8(text.subarray(ends[count - 1])) };
  }
}
