/** hyperfine's JSON, and what it prints. Its CSV and Markdown are read as any table is. */
import { atLine } from "../../../io/delimited";
import { errorMessage, fileError } from "../../../report/input-error";
import { firstIssue, z } from "../../../report/zod";
import type { Grid } from "../table/column";

/** Comparing takes every pair of runs, and hyperfine makes thousands of a quick command. */
const MOST_RUNS = 200;

const exported = z.object({
  results: z
    .array(
      z.object({
        command: z.string(),
        mean: z.number(),
        user: z.number().optional(),
        system: z.number().optional(),
        times: z.array(z.number()).min(1).optional(),
        exit_codes: z.array(z.number().nullable()).optional(),
        parameters: z.record(z.string(), z.string()).optional(),
      }),
    )
    .min(1),
});

const PRINTED =
  /^Benchmark #?\d+: (.+)\s+Time \((?:mean|abs).*?\): +([\d.]+ \S+).*\[User: (.+?), System: (.+?)\]/gm;

/** Pasted from a post, it may stand in a code fence. */
const JSON_START = /^\s*(```\w*\s*)?\{\s*"results"\s*:\s*\[/;

export function isHyperfine(text: string): boolean {
  const isExport = JSON_START.test(text) && /"(stddev|exit_codes)"\s*:/.test(text);
  return isExport || text.search(PRINTED) >= 0;
}

interface Row {
  place: string;
  cells: Record<string, string | number | undefined>;
}

function parsed(file: string, text: string): z.infer<typeof exported> {
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\s*```\w*|```\s*$/g, ""));
  } catch (error) {
    throw fileError(
      file,
      null,
      `hyperfine's JSON is cut short or damaged (${errorMessage(error)}).`,
    );
  }
  const result = exported.safeParse(json);
  if (result.success) return result.data;
  throw fileError(
    file,
    null,
    `this is not JSON as hyperfine 1 writes it (${firstIssue(result.error)}).`,
  );
}

function rowsOfJson(file: string, text: string): Row[] {
  return parsed(file, text).results.flatMap((result, index) => {
    const {
      command,
      mean,
      user,
      system,
      times = [mean],
      exit_codes: codes,
      parameters = {},
    } = result;
    const scanned = Object.entries(parameters).map(([name, value]) => [`parameter_${name}`, value]);
    const step = Math.ceil(times.length / MOST_RUNS);
    const rows = times.map((seconds, run) => ({
      place: `results[${index}].times[${run}]`,
      cells: {
        Command: command,
        ...Object.fromEntries(scanned),
        "Wall time (s)": Number(seconds.toPrecision(6)),
        "User time (s)": user?.toPrecision(4),
        "System time (s)": system?.toPrecision(4),
        "Exit status": codes?.[run] === null ? "signal" : codes?.[run],
      },
    }));
    return rows.filter((_, run) => run % step === 0);
  });
}

function rowsOfPrinted(text: string): Row[] {
  return [...text.matchAll(PRINTED)].map(({ 1: command, 2: mean, 3: user, 4: system, index }) => ({
    place: atLine(text.slice(0, index).split("\n").length),
    cells: { Command: command.trim(), Mean: mean, "User time": user, "System time": system },
  }));
}

export function readHyperfine(file: string, text: string): Grid {
  const rows = JSON_START.test(text) ? rowsOfJson(file, text) : rowsOfPrinted(text);
  const columns = Object.keys(rows[0].cells).map((heading) => ({
    heading,
    cells: rows.map(({ place, cells }) => ({ place, text: String(cells[heading] ?? "") })),
  }));
  return { columns, mark: "." };
}
