/** Scalene's JSON: each line's and each function's share of the run, with the libraries that it calls. */
import { sum } from "../../../analysis/statistics";
import type { ByteSource } from "../../../io/source";
import { z } from "../../../report/zod";
import { FrameTable, fromFunctions, type Profile } from "../profile";
import { wholeJson } from "../../../io/whole-file";
import { rankedLines } from "./lines";

const percent = z.number().min(-1e4).max(1e4).default(0);
const row = z.object({
  /** A function's name, or a line's text. */
  line: z.string(),
  lineno: z.int().nonnegative(),
  n_cpu_percent_python: percent,
  n_cpu_percent_c: percent,
  n_sys_percent: percent,
});

const shape = z.object({
  elapsed_time_sec: z.number().nonnegative().max(1e12),
  files: z.record(
    z.string(),
    z.object({ functions: z.array(row).default([]), lines: z.array(row) }),
  ),
});

/** Less than this share outside all functions is rounding. */
const LEAST_TOP_LEVEL = 0.005;

export function read(source: ByteSource): Profile {
  const { elapsed_time_sec: wall, files } = wholeJson(source, shape, "Scalene profile");
  const secondsOf = (each: z.infer<typeof row>): number =>
    (Math.max(0, each.n_cpu_percent_python + each.n_cpu_percent_c + each.n_sys_percent) / 100) *
    wall;
  const table = new FrameTable(source.name);
  const functions = Object.entries(files).flatMap(([file, listed]) => {
    const rows = listed.functions.map((each) => ({ ...each, self: secondsOf(each) }));
    const outside = sum(listed.lines.map(secondsOf)) - sum(rows.map(({ self }) => self));
    const topLevel =
      outside > LEAST_TOP_LEVEL * wall ? [{ line: "<module>", lineno: 1, self: outside }] : [];
    return [...rows, ...topLevel].map(({ line: name, lineno, self }) => ({
      frame: table.numberOf(name, file, lineno),
      self,
      total: self,
      calls: null,
    }));
  });
  const lines = Object.entries(files).flatMap(([file, listed]) =>
    listed.lines.map((each) => ({ file, line: each.lineno, seconds: secondsOf(each) })),
  );
  const profile = fromFunctions(table, functions, "s");
  return {
    ...profile,
    total: Math.max(wall, profile.total ?? 0),
    language: "Python",
    caveats: [
      "Scalene counts a library's time as that of the line that calls it. A function's total leaves out your other functions that it calls.",
    ],
    details: { wall, lines: rankedLines(lines) },
  };
}
