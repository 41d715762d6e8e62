import fc from "fast-check";
import { expect, test } from "vitest";
import { tokensByLine } from "./python-tokens";

test("strings run over lines, and hide the comments and keywords inside them", () => {
  const lines = tokensByLine(`s = """a # b\r\nif""" if format2 else 1e3  # it's\n`);
  expect(
    lines.map((line) => line.flatMap(({ kind, text }) => (kind ? `${kind} ${text}` : []))),
  ).toEqual([
    ['string """a # b'],
    ['string if"""', "keyword if", "keyword else", "number 1e3", "comment # it's"],
  ]);
});

test("no character is lost or moved to another line", () => {
  const piece = fc.constantFrom('"', "'", '"""', "\\", "#", "if", "é", "1", " ", "\f", "\u2028");
  const lines = fc.array(fc.string({ unit: piece }), { minLength: 1 });
  fc.assert(
    fc.property(lines, (written) => {
      const read = tokensByLine(written.map((line) => `${line}\n`).join(""));
      expect(read.map((line) => line.map(({ text }) => text).join(""))).toEqual(written);
    }),
  );
});
