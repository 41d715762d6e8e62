/** Reads text formats that have a line for each site. VCF has its own parser, in WebAssembly. */
import {
  concatenate,
  NEWLINE,
  RETURN,
  SPACE,
  startsWith,
  UTF8_MARK,
  ZERO,
} from "../../../io/bytes";
import { contentOf } from "../../../io/content";
import { decodeParts, decodeText, isUtf16 } from "../../../io/encoding";
import type { Extent, Timer } from "../../../io/piece-text";
import type { ByteSource } from "../../../io/source";
import { formatBytes, quote } from "../../../report/format";
import {
  cutFile,
  LineFault,
  openPieces,
  UNENDED_LINE,
  type Cut,
  type PieceRead,
  type Reader,
  type StreamedFile,
} from "./reader";

const MAX_LINE_BYTES = 2 ** 28;
const MAX_HEAD_BYTES = 2 ** 22;

/** Gets `text` from `from` up to `to`: a line without its ending, and perhaps empty. */
type OnLine = (text: Uint8Array, from: number, to: number) => void;

/** Takes text that is cut anywhere, and counts the lines that `onLine` has accepted. */
export class LineSplitter {
  lines = 0;
  private started: Uint8Array[] = [];
  private startedBytes = 0;

  constructor(private readonly onLine: OnLine) {}

  write(text: Uint8Array): void {
    let from = 0;
    for (let end = text.indexOf(NEWLINE); end >= 0; end = text.indexOf(NEWLINE, from)) {
      if (this.started.length === 0) this.emit(text, from, end);
      else this.emitStarted(text.subarray(0, end));
      from = end + 1;
    }
    if (from < text.length) this.started.push(text.slice(from));
    this.startedBytes += text.length - from;
    if (this.startedBytes > MAX_LINE_BYTES) {
      throw new LineFault(`this line is longer than ${formatBytes(MAX_LINE_BYTES)}, the limit.`);
    }
  }

  get unendedLine(): string {
    return decodeText(concatenate(this.started)).trim();
  }

  /** Takes a last line that has no line ending. */
  end(): void {
    if (this.started.length > 0) this.emitStarted(new Uint8Array(0));
  }

  /** Takes a file from its start, until it ends or there `isEnough`. */
  writeFile(source: ByteSource, isEnough = () => false): void {
    for (const part of textOf(source)) {
      this.write(part);
      if (isEnough()) return;
    }
    this.end();
  }

  private emitStarted(rest: Uint8Array): void {
    const line = concatenate([...this.started, rest]);
    this.started = [];
    this.startedBytes = 0;
    this.emit(line, 0, line.length);
  }

  private emit(text: Uint8Array, from: number, to: number): void {
    if (text[from] === UTF8_MARK[0] && startsWith(text, UTF8_MARK, from)) from += UTF8_MARK.length;
    while (to > from && text[to - 1] === RETURN) to--;
    this.onLine(text, from, to);
    this.lines++;
  }
}

/** Whether spreadsheets or PowerShell saved it in a way that must be converted from its start. */
function needsConverting(source: ByteSource): boolean {
  const [head] = contentOf(source);
  const returnAlone = head.subarray(0, -1).includes(RETURN) && !head.includes(NEWLINE);
  return isUtf16(head) || returnAlone;
}

/** The whole content, as UTF-8 with newlines. */
function* textOf(source: ByteSource): Generator<Uint8Array> {
  if (!needsConverting(source)) return yield* contentOf(source);
  let held = "";
  for (const part of decodeParts(contentOf(source))) {
    const text = held + part;
    held = text.endsWith("\r") ? "\r" : "";
    yield new TextEncoder().encode(
      text.slice(0, text.length - held.length).replace(/\r\n?/g, "\n"),
    );
  }
}

/** Lines from the start, until there are `most` or they fill `MAX_HEAD_BYTES`. */
export function firstLines(source: ByteSource, most: number): string[] {
  const lines: string[] = [];
  let size = 0;
  const splitter = new LineSplitter((text, from, to) => {
    if (lines.length < most) lines.push(decodeText(text.subarray(from, to)));
    size += to - from;
  });
  splitter.writeFile(
    source,
    () => lines.length === most || (size > MAX_HEAD_BYTES && lines.length > 1),
  );
  return lines;
}

export function cutLines(source: ByteSource, whole = false): Cut {
  return cutFile(source, whole || needsConverting(source));
}

interface LineParser {
  onLine: OnLine;
  /** Lines at the start of the file to pass over. */
  headerLines?: number;
  /** For a last line with no ending that would parse although it was cut. */
  looksCut?(line: string): boolean;
  /** Writes the last rows, and says what was counted. */
  endOfPiece(): PieceRead | void;
}

export function lineReader(
  file: StreamedFile,
  timer: Timer,
  { onLine, headerLines = 0, looksCut, endOfPiece }: LineParser,
): Reader {
  const { pieces } = file;
  const [source, text] = openPieces(file, timer);
  let toPass = 0;
  const splitter = new LineSplitter((line, from, to) => {
    if (toPass > 0) toPass--;
    else onLine(line, from, to);
  });
  const parse = (part: Uint8Array): void => timer.span("parse", () => splitter.write(part));

  function readWhole(): null {
    const parts = textOf(source);
    for (let next; !(next = timer.span("read", () => parts.next())).done;) parse(next.value);
    return null;
  }

  /** Returns a note for the user if the last line has no ending. */
  function endOfFile(): string | undefined {
    const line = splitter.unendedLine;
    try {
      if (line && looksCut?.(line)) throw new LineFault("its last genotype is not whole.");
      splitter.end();
    } catch (error) {
      if (!(error instanceof LineFault)) throw error;
      throw new LineFault(`${error.message} The file ends here, and may be truncated.`);
    }
    return line ? UNENDED_LINE : undefined;
  }

  return {
    async read(piece) {
      if (piece === 0) toPass = headerLines;
      splitter.lines = 0;
      let extent: Extent | null = null;
      try {
        extent = pieces.bytes === 0 ? readWhole() : await text.read(piece, parse);
        const mayEndFile = pieces.container !== "gzip" || piece === pieces.count - 1;
        const note = mayEndFile ? endOfFile() : undefined;
        return { ...endOfPiece(), lines: splitter.lines, extent, note };
      } catch (error) {
        if (!(error instanceof LineFault)) throw error;
        return { lines: splitter.lines, extent, fault: error.message };
      }
    },
    close: source.close,
  };
}

export function skipSpace(text: Uint8Array, at: number, to: number): number {
  while (at < to && text[at] <= SPACE) at++;
  return at;
}

export function endOfWord(text: Uint8Array, at: number, to: number): number {
  while (at < to && text[at] > SPACE) at++;
  return at;
}

export function readPosition(text: Uint8Array, from: number, to: number, column: number): number {
  let position = 0;
  let at = from;
  for (; at < to && text[at] >= ZERO && text[at] <= ZERO + 9; at++)
    position = 10 * position + (text[at] - ZERO);
  if (at === to && from < to) return position;
  // R may have written it as 1e+05.
  const word = decodeText(text.subarray(from, to));
  if (from < to && Number.isInteger(Number(word)) && Number(word) >= 0) return Number(word);
  throw new LineFault(
    `column ${column} should be the position, a whole number, not ${quote(word)}.`,
  );
}
