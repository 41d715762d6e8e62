/** Bytes to text, as editors, spreadsheets and PowerShell save it. */
import { concatenate, startsWith, UTF8_MARK } from "./bytes";

/** What chardet gives to UTF-8 with one accented letter and no fault. */
const CONFIDENT = 80;
const SAMPLE_BYTES = 1024;

/** The bytes beyond ASCII, each run with the byte before it. chardet is too slow for a whole file. */
function sampleOf(bytes: Uint8Array): number[] {
  const sample: number[] = [];
  for (let at = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
    if (bytes[at] < 0x80) continue;
    if (at > 0 && bytes[at - 1] < 0x80) sample.push(bytes[at - 1]);
    sample.push(bytes[at]);
  }
  return sample;
}

/** By its byte-order mark, or else by its ASCII, in which every other byte is zero. chardet knows only the first. */
function utf16Of(bytes: Uint8Array): string | undefined {
  const hasZerosAt = (zero: number): boolean =>
    [0, 2, 4].every((at) => bytes[at + zero] === 0 && bytes[at + 1 - zero] > 8);
  if (startsWith(bytes, [0xff, 0xfe]) || hasZerosAt(1)) return "UTF-16LE";
  return startsWith(bytes, [0xfe, 0xff]) || hasZerosAt(0) ? "UTF-16BE" : undefined;
}

/** Of text whose ASCII is single bytes. */
function asciiEncodingOf(bytes: Uint8Array): string {
  const sample = sampleOf(bytes);
  if (sample.length === 0) return "UTF-8";
  // Required here, since building its tables would slow the start of every worker by 15 ms.
  const { analyse }: typeof import("chardet") = require("chardet");
  // Its guesses among the one-byte encodings need prose, which a table of names is not.
  const isUtf8 = analyse(Uint8Array.from(sample)).some(
    ({ name, confidence }) => name === "UTF-8" && confidence >= CONFIDENT,
  );
  return isUtf8 ? "UTF-8" : "windows-1252";
}

export function decodeText(bytes: Uint8Array): string {
  const encoding = utf16Of(bytes) ?? asciiEncodingOf(bytes);
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, and loses € and curly quotes.
  return new TextDecoder(encoding).decode(bytes, { stream: encoding === "windows-1252" });
}

export function isUtf16(head: Uint8Array): boolean {
  return utf16Of(head) !== undefined;
}

/** Text too large to hold. Its start cannot rule out UTF-8, so all but UTF-16 is read as that. */
export function* decodeParts(parts: Iterable<Uint8Array>): Generator<string> {
  let decoder: TextDecoder | undefined;
  for (const part of parts) {
    decoder ??= new TextDecoder(utf16Of(part) ?? "UTF-8");
    yield decoder.decode(part, { stream: true });
  }
}

/** The same text as UTF-8 without a mark, in parts that end between characters. */
export function* utf8Parts(parts: Iterable<Uint8Array>): Generator<Uint8Array> {
  let utf16: TextDecoder | undefined;
  let held: Uint8Array | undefined;
  for (let part of parts) {
    if (!held && isUtf16(part)) utf16 = new TextDecoder(utf16Of(part));
    if (!held && startsWith(part, UTF8_MARK)) part = part.subarray(UTF8_MARK.length);
    if (utf16) part = new TextEncoder().encode(utf16.decode(part, { stream: true }));
    if (held?.length) part = concatenate([held, part]);
    // A character that may go on in the next part begins in the last three bytes.
    const lead = [1, 2, 3].find((back) => part[part.length - back] >= 0xc0) ?? 0;
    held = part.slice(part.length - lead);
    yield part.subarray(0, part.length - lead);
  }
  if (held?.length) yield held;
}

const utf8 = new TextDecoder("UTF-8", { ignoreBOM: true });

/** For any stretch of what `utf8Parts` gives. */
export function decodeUtf8(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}
