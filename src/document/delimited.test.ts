import { expect, test } from "vitest";
import { toCsv, toTsv } from "./delimited";
import { quotedCell } from "./quoting";

test("text cannot become a formula or a new cell in a spreadsheet", () => {
  expect(toTsv([["=cmd()", "a\tb", -1.5, null]])).toBe("'=cmd()\ta b\t-1.5\tNA\n");
  expect(toCsv([["-1", " @a", "a;=b", 'a,"b"\n', -1.5, null]])).toBe(
    `'-1,' @a,"a;=b","a,""b"" ",-1.5,NA\n`,
  );
});

test("a quoted cell keeps every character", () => {
  expect(quotedCell('=a\n"b"')).toBe('"=a\n""b"""');
});
