/** A trial is two sides that differ in the one thing that is claimed, and are asked for the same values. */
import { concatenate } from "../../../../io/bytes";
import type { ByteSource } from "../../../../io/source";
import type { Call } from "../calls";
import { Library } from "../library";

export interface Side {
  source: ByteSource;
  calls: Call[];
}

export interface Original {
  source: ByteSource;
  library: Library;
}

export interface Pair {
  control: Side;
  fixed: Side;
  /** Both gave what the file gives. */
  agrees: boolean;
  /** For another filter: the slice's stored size over its size in memory. */
  storedShare?: number;
}

export async function resultsOf({ source, calls }: Side): Promise<Uint8Array[]> {
  const library = await Library.open(source);
  try {
    return library.results(calls);
  } finally {
    library.close();
  }
}

export function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

export async function gives(side: Side, expected: readonly Uint8Array[]): Promise<boolean> {
  return areEqual(concatenate(await resultsOf(side)), concatenate(expected));
}

export async function checked(
  control: Side,
  fixed: Side,
  expected: readonly Uint8Array[],
): Promise<Pair> {
  const agrees = (await gives(control, expected)) && (await gives(fixed, expected));
  return { control, fixed, agrees };
}
