import { linkSync, mkdirSync, symlinkSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratch } from "../../test/support/fixtures";
import { checkOutputs, pathsNamedBy } from "./output-files";

const files = scratch(afterAll);
/** Not joined, which would tidy the spelling away. */
const at = (path: string) => `${files.path("")}/${path}`;

beforeAll(() => {
  mkdirSync(at("deep/er"), { recursive: true });
  linkSync(files.write("my data", "1"), at("hard"));
  symlinkSync("deep/er", at("shortcut"));
  symlinkSync("new", at("dangling"));
});

test.each([
  ["new", "./deep/../new"],
  ["new", "dangling"],
  ["deep/new", "shortcut/../new"],
  ["my data", "hard"],
])("%s and %s are one output", (a, b) => {
  expect(() => checkOutputs([at(a), at(b)])).toThrow("two outputs go here");
});

test("different files, and one device, may be written", () => {
  const paths = [at("new"), at("shortcut/../new"), "/dev/null", "/dev/null", undefined];
  expect(() => checkOutputs(paths, [at("hard")])).not.toThrow();
});

test.each([["--in=%"], ["-i%"], ["sort <'%' | head"]])("a command names its file in %j", (word) => {
  const named = pathsNamedBy(["prog", word.replace("%", at("my data"))]);
  expect(() => checkOutputs([at("hard")], named)).toThrow("is an input");
});
