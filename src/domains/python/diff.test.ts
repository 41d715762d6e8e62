import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { applyDiff, diffOf } from "./diff";

const before: Record<string, string> = {
  "crlf.py": "\ufeffa\r\nb\r\nc",
  "my é file.py": "a\nb",
  'q"uote.py': "-- a\n\f\nb\n",
  "empty.py": "",
};
const after = {
  "crlf.py": "\ufeffa\r\nB\r\nc\r\n",
  "my é file.py": "a\nc",
  'q"uote.py': "\f\nb",
  "empty.py": "a\n",
  "new.py": "n\n",
};

test("patch applies the diff", () => {
  const cwd = mkdtempSync(join(tmpdir(), "whyslow-diff-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [file, text] of Object.entries(before)) writeFileSync(join(cwd, file), text);
  execFileSync("patch", ["-p1", "--batch"], { cwd, input: diffOf(before, after) });
  for (const [file, text] of Object.entries(after))
    expect(readFileSync(join(cwd, file), "utf8")).toBe(text);
});

test("applies its own diff", () => {
  expect(applyDiff(diffOf(before, after), (file) => before[file])).toEqual(after);
});

test("says why a diff cannot be applied", () => {
  const diff = (file: string) => diffOf({ [file]: "a\n" }, { [file]: "b\n" });
  expect(() => applyDiff(diff("a.py"), () => "c\n")).toThrow("does not fit a.py");
  expect(() => applyDiff(diff("../a.py"), () => "a\n")).toThrow("not in this folder");
  expect(() => applyDiff("hello", () => "")).toThrow("changes no file");
});
