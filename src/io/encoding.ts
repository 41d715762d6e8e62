/** Bytes to text, as editors, spreadsheets and PowerShell save it. */
import { analyse } from "chardet";

const UNICODE = ["UTF-8", "UTF-16LE", "UTF-16BE"];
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

function encodingOf(bytes: Uint8Array): string {
  // chardet knows UTF-16 only by its byte-order mark. Without one, ASCII has every other byte zero.
  const hasZerosAt = (zero: number): boolean =>
    [0, 2, 4].every((at) => bytes[at + zero] === 0 && bytes[at + 1 - zero] > 8);
  if (hasZerosAt(1)) return "UTF-16LE";
  if (hasZerosAt(0)) return "UTF-16BE";

  const sample = sampleOf(bytes);
  if (sample.length === 0) return "UTF-8";
  // Its guesses among the one-byte encodings need prose, which a table of names is not.
  const match = analyse(Uint8Array.from(sample)).find(
    ({ name, confidence }) => UNICODE.includes(name) && confidence >= CONFIDENT,
  );
  return match?.name ?? "windows-1252";
}

export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, and loses € and curly quotes.
  return new TextDecoder(encoding).decode(bytes, { stream: encoding === "windows-1252" });
}

export function isUtf16(head: Uint8Array): boolean {
  return encodingOf(head).startsWith("UTF-16");
}

/** Text too large to hold. Its start cannot rule out UTF-8, so all but UTF-16 is read as that. */
export function* decodeParts(parts: Iterable<Uint8Array>): Generator<string> {
  let decoder: TextDecoder | undefined;
  for (const part of parts) {
    decoder ??= new TextDecoder(isUtf16(part) ? encodingOf(part) : "UTF-8");
    yield decoder.decode(part, { stream: true });
  }
}
