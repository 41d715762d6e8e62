/** One text, as different programs save it. */
import { gzipSync } from "node:zlib";

const BOM = "\uFEFF";
const utf16 = (text: string) => Buffer.from(text, "utf16le");
const crlf = (text: string) => text.replaceAll("\n", "\r\n");

export const SAVED_AS = {
  "utf-8": (text: string) => Buffer.from(text),
  "utf-8-bom": (text: string) => Buffer.from(BOM + crlf(text)),
  "utf-16le-bom": (text: string) => utf16(BOM + crlf(text)),
  "utf-16be-bom": (text: string) => utf16(BOM + text).swap16(),
  "utf-16le": (text: string) => utf16(text),
  "utf-16be": (text: string) => utf16(crlf(text)).swap16(),
  // Only for letters that Latin-1 has too: some versions of Node misread the bytes 0x80 to 0x9F.
  "windows-1252": (text: string) => Buffer.from(crlf(text), "latin1"),
  "carriage-returns": (text: string) => Buffer.from(text.replaceAll("\n", "\r")),
  gzip: (text: string) => gzipSync(text),
};

export type Encoding = keyof typeof SAVED_AS;
export const ENCODINGS = Object.keys(SAVED_AS) as Encoding[];

/** A file for each encoding, with the plain one first. */
export const inEveryEncoding = (stem: string, text: string) =>
  Object.fromEntries(ENCODINGS.map((name) => [`${stem}.${name}.txt`, SAVED_AS[name](text)]));
