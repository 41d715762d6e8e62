import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseNumber } from "./cell-numbers";
import { readDelimited, rowsOf, splitLine } from "./delimited";

const cellsOf = (text: string) => readDelimited("t.csv", text).rows.map(({ cells }) => cells);

describe("delimited text", () => {
  it.each([
    ["commas", "a b,c\n1,2\n"],
    ["tabs and CRLF", "a b\tc\r\n1\t2\r\n"],
    ["semicolons and old Mac line ends", "a b;c\r1;2"],
    ["Excel's hint", "\uFEFFsep=;\na b;c\n1;2"],
    ["spaces", '  "a b"   c\n 1 \t 2 \n'],
    ["Markdown", "| a b | c |\n|---|--:|\n| 1 | 2 |\n"],
    ["titles, blank rows and trailing commas", 'Results,,\n,,\n"a b", "c",\n\n1,2,\n'],
  ])("reads %s", (_, text) => {
    expect(cellsOf(text)).toEqual([
      ["a b", "c"],
      ["1", "2"],
    ]);
  });

  it("counts the lines inside a quoted cell", () => {
    expect(() => cellsOf('a,b\n"x\ny",2\n3,4\n5\n')).toThrow(
      "t.csv, line 5: this row has 1 cell, but the others have 2.",
    );
  });

  it("keeps stray quotes in tab-separated sentences", () => {
    expect(cellsOf('1\t"so good\n0\tso bad"\n1\t"a" film, no\n')).toEqual([
      ["1", '"so good'],
      ["0", 'so bad"'],
      ["1", '"a" film, no'],
    ]);
  });

  it("reads a long table whose quoted cells hold line breaks", () => {
    const rows = [...rowsOf('"a\nb\nc",1\n'.repeat(20_000), ",")];
    expect(new Set(rows.map(({ cells }) => cells.join()))).toEqual(new Set(["a\nb\nc,1"]));
    expect(rows.at(-1)?.line).toBe(59_998);
  });

  it.each([
    [' "a, ""b""" , "c" d,,"e', ",", ['a, "b"', '"c" d', "", '"e']],
    ['  ""\t"a b"   c ', " ", ["", "a b", "c"]],
    ["|a|", "|", ["", "a", ""]],
  ] as const)("splits the line %j at %j", (line, delimiter, cells) => {
    expect(splitLine(line, delimiter)).toEqual(cells);
  });

  it("reads back whatever is written with RFC 4180's quoting", () => {
    const cell = fc.string({ unit: fc.constantFrom(...'a,;" \n') }).map((text) => `x${text}x`);
    fc.assert(
      fc.property(fc.array(fc.array(cell, { minLength: 1 })), (rows) => {
        const lines = rows.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`));
        expect([...rowsOf(lines.join("\r\n"), ",")].map(({ cells }) => cells)).toEqual(rows);
      }),
    );
  });
});

it.each([
  ["1,234.5", ".", 1234.5],
  ["1.234,5", ",", 1234.5],
  ["1\u202f234,5", ",", 1234.5],
  ["−1,5E-3", ",", -0.0015],
  ["($12.50)", ".", -12.5],
  ["1.5D+02", ".", 150],
  ["50%", ".", 0.5],
  ["-Inf", ".", -Infinity],
  ["#N/A", ".", NaN],
  ["1,5", ".", null],
  ["1.5", ",", null],
  ["0x10", ".", null],
  ["2024-01-02", ".", null],
  ["01.02.2024", ",", null],
] as const)("reads %s with the mark %s as %s", (cell, mark, value) => {
  expect(parseNumber(cell, mark)).toBe(value);
});
