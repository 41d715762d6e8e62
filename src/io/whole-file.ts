/** Reads a file whole, up to a limit. */
import { wholeContent } from "./content";
import { decodeText } from "./encoding";
import type { ByteSource } from "./source";
import { formatBytes, formatCount } from "../report/format";
import { errorMessage, fileError, type InputError } from "../report/input-error";
import { firstIssue, type z } from "../report/zod";

/** Only Chrome traces are streamed. The other formats are far smaller than this in practice. */
export const MAX_WHOLE_BYTES = 256e6;

/** Units of time, as speedscope and pprof name them. */
export const SECONDS = new Map([
  ["seconds", 1],
  ["milliseconds", 1e-3],
  ["microseconds", 1e-6],
  ["nanoseconds", 1e-9],
]);

export function wholeBytes(source: ByteSource): Uint8Array {
  const bytes = source.size <= MAX_WHOLE_BYTES && wholeContent(source, MAX_WHOLE_BYTES);
  if (bytes) return bytes;
  const cause = `too large for this format: the limit is ${formatBytes(MAX_WHOLE_BYTES)}. Record a shorter run.`;
  throw fileError(source.name, null, cause);
}

export function wholeText(source: ByteSource): string {
  return decodeText(wholeBytes(source));
}

export function wholeLines(source: ByteSource): string[] {
  return wholeText(source).split(/\r\n?|\n/);
}

export function notJson(source: ByteSource, place: string | null, error: unknown): InputError {
  const cause = errorMessage(error).replace(/ in JSON at .*|, (\.\.\.)?"[^]*/, "");
  return fileError(source.name, place, `the JSON is damaged or cut short (${cause}).`);
}

export function wholeJson<Shape>(source: ByteSource, shape: z.ZodType<Shape>, what: string): Shape {
  return parseJson(source, wholeText(source), shape, what);
}

export function parseJson<Shape>(
  source: ByteSource,
  text: string,
  shape: z.ZodType<Shape>,
  what: string,
): Shape {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(errorMessage(error))?.[1] ?? NaN);
    throw notJson(source, position >= 0 ? `character ${formatCount(position + 1)}` : null, error);
  }
  const parsed = shape.safeParse(value);
  if (parsed.success) return parsed.data;
  throw fileError(source.name, null, `this is not a whole ${what} (${firstIssue(parsed.error)}).`);
}
