import { expect, test } from "vitest";
import { decodeParts, decodeText } from "./encoding";

const utf16 = (text: string) => Buffer.from(text, "utf16le");
const UNICODE = {
  "UTF-8": (text: string) => Buffer.from(text),
  "UTF-8 with a mark": (text: string) => Buffer.from(`\uFEFF${text}`),
  "UTF-16LE": utf16,
  "UTF-16BE": (text: string) => utf16(text).swap16(),
  "UTF-16LE with a mark": (text: string) => utf16(`\uFEFF${text}`),
  "UTF-16BE with a mark": (text: string) => utf16(`\uFEFF${text}`).swap16(),
};
const WESTERN = [
  "a,b\n",
  "José",
  "José\tP1\n",
  "the cat and the dog are in the café of the town\n",
  "Größe;µs\n".repeat(2000),
  `${"1,2\n".repeat(50_000)}Åse,3\n`,
  "abc ÿþ",
];

test.each(Object.entries(UNICODE))("reads %s, whole or in parts", (_, encode) => {
  for (const text of [...WESTERN, `name\n${"样本😀".repeat(500)}`]) {
    const bytes = encode(text);
    expect(decodeText(bytes)).toBe(text);
    expect([...decodeParts([bytes.subarray(0, 7), bytes.subarray(7)])].join("")).toBe(text);
  }
});

test("reads Windows-1252, however few and late its accents are", () => {
  for (const text of WESTERN) expect(decodeText(Buffer.from(text, "latin1"))).toBe(text);
});

test("reads the characters that Windows-1252 has and Latin-1 lacks", () => {
  expect(decodeText(Buffer.from("\x93\x805\x94 \x96 \x8aa\x9f", "latin1"))).toBe("“€5” – ŠaŸ");
});
