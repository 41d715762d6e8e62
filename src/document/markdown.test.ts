import { expect, test } from "vitest";
import { code, paragraph } from "./blocks";
import { toMarkdown } from "./markdown";

test.each([
  ["![x](http://a.b)", "!\\[x\\](http\\://a.b)"],
  ["<img> | @all\n# big", "\\<img\\> \\| \\@all # big"],
  ["1. first", "1\\. first"],
  ["- 2", "\\- 2"],
  ["80.0 s", "80.0 s"],
  ["-0.25", "-0.25"],
  ["__init__ of allele_frequency", "\\_\\_init\\_\\_ of allele_frequency"],
])("%j stays text in Markdown", (text, escaped) => {
  expect(toMarkdown([paragraph(text)])).toBe(`${escaped}\n`);
});

test("code cannot close its own fence", () => {
  expect(toMarkdown([code("```\nx", "sh")])).toBe("````sh\n```\nx\n````\n");
});
