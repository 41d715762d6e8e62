/** The lines of ms output, which may each be megabytes long, as bytes. */
import { concatenate, NEWLINE, RETURN, SPACE, startsWith, UTF8_MARK } from "../../../io/bytes";
import { containerOf } from "../../../io/container";
import { contentOf } from "../../../io/content";
import { decodeParts, isUtf16 } from "../../../io/encoding";
import type { ByteSource } from "../../../io/source";
import { formatBytes, formatCount } from "../../../report/format";
import { fileError, type InputError } from "../../../report/input-error";

const STEP_BYTES = 2 ** 20;
const MAX_LINE_BYTES = 2 ** 28;

/** Whether reading can begin in the middle. */
export function isSplittable(source: ByteSource): boolean {
  return containerOf(source) === "plain" && !isUtf16(source.read(0, 8));
}

function* partsOf(source: ByteSource, from: number): Generator<Uint8Array> {
  if (isSplittable(source)) {
    for (let at = from; at < source.size; at += STEP_BYTES) yield source.read(at, STEP_BYTES);
    return;
  }
  const [head] = contentOf(source);
  if (!head || !isUtf16(head)) return yield* contentOf(source);
  // PowerShell saves a program's output as UTF-16.
  for (const text of decodeParts(contentOf(source))) yield new TextEncoder().encode(text);
}

function trimmed(line: Uint8Array): Uint8Array {
  let start = startsWith(line, UTF8_MARK) ? UTF8_MARK.length : 0;
  let end = line.length;
  while (end > start && line[end - 1] <= SPACE) end--;
  while (start < end && line[start] <= SPACE) start++;
  return line.subarray(start, end);
}

export class MsLines {
  /** Where the last line began. A place in the file only if that is splittable. */
  offset = 0;
  private linesRead = 0;
  private readonly start: number;
  private readonly newline: number;
  private readonly parts: Generator<Uint8Array>;
  private rest: Uint8Array = new Uint8Array(0);
  private nextOffset: number;

  /** Begins at the first line that starts at or after byte `from`. */
  constructor(
    private readonly source: ByteSource,
    from = 0,
  ) {
    const [head = this.rest] = contentOf(source);
    this.newline = head.includes(RETURN) && !head.includes(NEWLINE) ? RETURN : NEWLINE;
    this.nextOffset = this.start = Math.max(0, from - 1);
    this.parts = partsOf(source, this.start);
    if (from > 0) this.next();
  }

  /** Without the white space around it. Null at the end of the file. */
  next(): Uint8Array | null {
    const pieces: Uint8Array[] = [];
    this.offset = this.nextOffset;
    for (let ended = false; !ended;) {
      if (this.rest.length === 0) {
        const part = this.parts.next();
        if (part.done) break;
        this.rest = part.value;
      }
      const newline = this.rest.indexOf(this.newline);
      ended = newline >= 0;
      const taken = ended ? newline + 1 : this.rest.length;
      pieces.push(this.rest.subarray(0, taken));
      this.rest = this.rest.subarray(taken);
      this.nextOffset += taken;
      if (this.nextOffset - this.offset > MAX_LINE_BYTES) {
        throw this.fault(`the next line is over ${formatBytes(MAX_LINE_BYTES)} long.`);
      }
    }
    if (pieces.length === 0) return null;
    this.linesRead++;
    return trimmed(concatenate(pieces));
  }

  /** An error at the last line. The lines before the start are counted only now. */
  fault(cause: string): InputError {
    let line = this.linesRead;
    for (let at = 0; at < this.start; at += STEP_BYTES) {
      const part = this.source.read(at, Math.min(STEP_BYTES, this.start - at));
      for (let found = -1; (found = part.indexOf(this.newline, found + 1)) >= 0;) line++;
    }
    return fileError(this.source.name, `line ${formatCount(Math.max(1, line))}`, cause);
  }
}
