import { expect, test } from "vitest";
import { code, paragraph } from "./blocks";
import { toMarkdown } from "./markdown";
import { toTsv } from "./model";

test.each([
  ["![x](http://a.b)", "!\\[x\\](http\\://a.b)"],
  ["<img> | @all\n# big", "\\<img\\> \\| \\@all # big"],
  ["__init__ of allele_frequency", "\\_\\_init\\_\\_ of allele_frequency"],
])("%j stays text in Markdown", (text, escaped) => {
  expect(toMarkdown([paragraph(text)])).toBe(`${escaped}\n`);
});

test("code cannot close its own fence", () => {
  expect(toMarkdown([code("```\nx", "sh")])).toBe("````sh\n```\nx\n````\n");
});

test("text cannot become a formula or a new cell in a spreadsheet", () => {
  expect(toTsv([["=cmd()", "a\tb", -1.5, null]])).toBe("'=cmd()\ta b\t-1.5\tNA\n");
});
