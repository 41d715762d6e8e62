import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pythonString, shellWord } from "./quoting";

const unit = fc.constantFrom(..."ab '\"`$\\(){};&|*~#!\n\r\t\x1b\u2028\u202eé", "\u{1f600}", "```");
const names = fc.sample(fc.string({ unit, minLength: 1 }), 200);

test("a name reaches the shell as it is, from one line", () => {
  const words = names.map(shellWord);
  const printed = execFileSync("bash", ["-c", `printf '%s\\0' ${words.join(" ")}`]).toString();
  expect(printed.split("\0").slice(0, -1)).toEqual(names);
  expect(words.join("")).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
});

test("a name in Python is a literal on one line, with only the escapes that JSON has too", () => {
  const literals = names.map(pythonString);
  expect(literals.map((literal) => JSON.parse(literal))).toEqual(names);
  expect(literals.join("")).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
});
