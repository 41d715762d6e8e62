/** Input that can be read only once. A VCF or BCF is streamed; anything else must be small. */
import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { inflateInOrder } from "../io/bgzf";
import { concatenate } from "../io/bytes";
import { containerOf } from "../io/container";
import { GzipStream } from "../io/gzip";
import { pipedFile } from "../io/piped";
import { sniff } from "../io/sniff";
import { openSource, type ByteSource, type FileRef } from "../io/source";
import { formatBytes } from "../report/format";
import { fileError } from "../report/input-error";
import { onFile } from "./on-file";

const MAX_HELD_BYTES = 2 ** 26;
const STEP_BYTES = 2 ** 18;
const RETRY_MS = 2;
const PARTS_PER_COLLECTION = 16;

function readSome(descriptor: number, bytes: Uint8Array): number {
  for (;;) {
    try {
      return readSync(descriptor, bytes);
    } catch (error) {
      // The program that made the pipe may have set it not to wait.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** Every part but the last has `STEP_BYTES`. */
function* partsOf(path: string): Generator<Uint8Array> {
  const descriptor = path === "-" ? 0 : openSync(path, "r");
  for (let got = -1; got !== 0;) {
    const part = Buffer.allocUnsafeSlow(STEP_BYTES);
    let filled = 0;
    for (; got !== 0 && filled < STEP_BYTES; filled += got) {
      got = onFile(path, () => readSome(descriptor, part.subarray(filled)));
    }
    yield new Uint8Array(part.buffer, 0, filled);
  }
  // A worker could be given descriptor 0 next, and libuv aborts when it closes that.
  if (descriptor !== 0) closeSync(descriptor);
}

function inMemory(name: string, bytes: Uint8Array): FileRef {
  return { name, size: bytes.length, bytes };
}

function* joined(first: readonly Uint8Array[], rest: Iterable<Uint8Array>): Generator<Uint8Array> {
  yield* first;
  yield* rest;
}

function* gunzipped(name: string, parts: Iterator<Uint8Array>): Generator<Uint8Array> {
  // Gzip asks for its input in order, and takes as much as it gets.
  const source = {
    name,
    size: 0,
    read(): Uint8Array {
      const part: Uint8Array = parts.next().value ?? new Uint8Array(0);
      source.size += part.length;
      return part;
    },
    close() {},
  } satisfies ByteSource;
  const gzip = new GzipStream(source);
  for (let text; (text = gzip.read(STEP_BYTES)).length > 0;) yield text;
}

/** Lets the workers' answers in between two reads, which block. */
async function* inTurns(parts: Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  // Spent buffers are nearly all of this thread's garbage, and V8 lets tens of MB of them pile up.
  setFlagsFromString("--expose-gc");
  const collect: (options: { type: "minor" }) => void = runInNewContext("gc");
  let count = 0;
  for (const part of parts) {
    yield part;
    if (++count % PARTS_PER_COLLECTION === 0) collect({ type: "minor" });
    await setImmediate();
  }
}

function isVariantCalls(start: FileRef): boolean {
  const { kind, text } = sniff(start);
  return kind === "vcf" || text.startsWith("BCF\x02");
}

/** Reads the header, which ends with the #CHROM line, and leaves the rest in the pipe. */
function streamed(name: string, content: Generator<Uint8Array>): FileRef {
  const parts: Uint8Array[] = [];
  for (let wanted = 1; ; wanted *= 2) {
    for (let next; parts.length < wanted && !(next = content.next()).done;) parts.push(next.value);
    const head = concatenate(parts);
    const bytes = Buffer.from(head.buffer, head.byteOffset, head.length);
    const samples = bytes.indexOf("#CHROM\t");
    // BCF has one more byte after the line.
    const isWhole = samples >= 0 && bytes.subarray(samples, -1).includes("\n");
    if (isWhole || parts.length < wanted || head.length > 2 * MAX_HELD_BYTES) {
      return pipedFile(name, head, inTurns(joined([head], content)));
    }
  }
}

export function readPipe(path: string): FileRef {
  const rest = partsOf(path);
  const first: Uint8Array = rest.next().value;
  const start = inMemory(path, first);
  if (first.length === STEP_BYTES && isVariantCalls(start)) {
    const container = containerOf(openSource(start));
    const all = joined([first], rest);
    if (container === "bgzf") return streamed(path, inflateInOrder(start, all, STEP_BYTES));
    return streamed(path, container === "gzip" ? gunzipped(path, all) : all);
  }
  const parts = [first];
  for (const part of rest) {
    if (parts.push(part) * STEP_BYTES <= MAX_HELD_BYTES + STEP_BYTES) continue;
    const cause = `a pipe may hold at most ${formatBytes(MAX_HELD_BYTES)}, unless it is VCF or BCF. Save it to a file first.`;
    throw fileError(path, null, cause);
  }
  return inMemory(path, concatenate(parts));
}
