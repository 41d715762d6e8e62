/** Slurm's accounting, with whichever columns the user chose: aligned, or parted by | or the like. */
import { atLine, splitLine } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Job } from "../answer";
import { fromRows, type Profile } from "../profile";
import { wholeLines } from "./input";

const ADVICE = "List it with: sacct -j JOB -P -o JobID,State,Elapsed,TotalCPU,AllocCPUS,MaxRSS";

/** `[D-]HH:MM:SS`, or `MM:SS.mmm`. */
function parseDuration(text: string): number {
  const parts = /^(?:(\d{1,5})-)?(?:(\d{1,7}):)?(\d\d?):(\d\d(?:\.\d+)?)$/.exec(text);
  if (!parts || (parts[1] && !parts[2])) return NaN;
  const [days, hours, minutes, seconds] = parts.slice(1).map((part) => Number(part ?? 0));
  return ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
}

/** Suffixes are binary, in counts as in sizes. */
function parseAmount(text: string): number {
  const [, digits, suffix] = /^(\d{1,15}(?:\.\d+)?)([KMGT]?)$/.exec(text) ?? [];
  return Math.round(Number(digits) * 1024 ** (suffix ? "KMGT".indexOf(suffix) + 1 : 0));
}

function splitterFor(header: string, next = ""): (line: string) => string[] {
  const delimiter = (["|", "\t", ";", ","] as const).find((each) => header.includes(each));
  if (delimiter) return (line) => splitLine(line, delimiter);
  const rules = /^[- ]+$/.test(next) ? [...next.matchAll(/-+/g)] : [];
  const words = (line: string): string[] => line.match(/CANCELLED by \d+|\S+/g) ?? [];
  const byRules = (line: string): string[] =>
    rules.map(({ index, 0: dashes }) => line.slice(index, index + dashes.length).trim());
  // A forum may have collapsed the spaces, and a copy often misses those before the header.
  const isAligned = (line: string): boolean =>
    rules.length > 0 &&
    /\s\s/.test(line) &&
    rules.every(({ index }) => (line[index - 1] ?? " ") === " ");
  return (line) => (line !== header && isAligned(line) ? byRules(line) : words(line));
}

function listedRows(source: ByteSource): Job[] {
  const refusal = (cause: string, index: number): Error =>
    fileError(source.name, atLine(index + 1), `${cause} ${ADVICE}`);
  const lines = wholeLines(source);
  const first = lines.findIndex((line) => /\bJob ?ID(Raw)?\b/i.test(line) && !/sacct\s/.test(line));
  if (first < 0) throw fileError(source.name, null, `the listing has no header. ${ADVICE}`);
  const split = splitterFor(lines[first], lines[first + 1]);
  const header = split(lines[first]).map((name) => name.toLowerCase().replace(/[ _]/g, ""));
  if (!header.includes("elapsed") && !header.includes("elapsedraw")) {
    throw refusal("the listing has no Elapsed column.", first);
  }

  return lines.flatMap((line, index) => {
    if (index <= first || !/\d/.test(line) || /^\S*[$#>] |^\[.*\][$#]/.test(line)) return [];
    const cells = split(line);
    if (/^(total|sum)$/i.test(cells[0])) return [];
    const textOf = (...names: string[]): string =>
      names.map((name) => cells[header.indexOf(name)]).find(Boolean) ?? "";
    function numberOf(parse: (text: string) => number, ...names: string[]): number | null {
      const text = textOf(...names);
      if (/^(|INVALID|Unknown|16\?)$/.test(text)) return null;
      const value = parse(text);
      if (!Number.isNaN(value)) return value;
      throw refusal(`${names[0]} cannot be ${quote(text)}.`, index);
    }

    // A job's row has no MaxRSS, which is the one gap that can be put back once spaces are lost.
    const memory = header.indexOf("maxrss");
    const isStep = /^\S*\d\.\w/.test(line.trim());
    if (cells.length === header.length - 1 && memory >= 0 && !isStep) cells.splice(memory, 0, "");
    if (cells.length < header.length || cells.slice(header.length).some(Boolean)) {
      if (isStep) return [];
      throw refusal(`this row has ${cells.length} cells and the header ${header.length}.`, index);
    }
    const elapsed = numberOf(parseDuration, "elapsed") ?? numberOf(parseAmount, "elapsedraw") ?? 0;
    // Zero means that nothing was recorded, as for a job that is still running.
    const cpu = numberOf(parseDuration, "totalcpu") || null;
    const cores = numberOf(parseAmount, "alloccpus", "ncpus", "reqcpus");
    return {
      id: textOf("jobid", "jobidraw").slice(0, 40),
      state: textOf("state").slice(0, 40),
      elapsed,
      cpu,
      cores,
      cpuEfficiency: cpu && cores && elapsed ? cpu / (elapsed * cores) : null,
      maxRssBytes: numberOf(parseAmount, "maxrss"),
      ...(/gpu/.test(textOf("alloctres", "reqtres", "allocgres")) && { gpu: true as const }),
    };
  });
}

/** A job's row includes its steps' time, but only they have the memory. A step without its job stands alone. */
function jobsOf(rows: readonly Job[]): Job[] {
  const jobs: Job[] = [];
  const byId = new Map<string, Job>();
  for (const row of rows) {
    const job = row.id.includes(".") && byId.get(row.id.split(".")[0]);
    if (!job) {
      jobs.push(row);
      byId.set(row.id, row);
    } else if (row.maxRssBytes !== null)
      job.maxRssBytes = Math.max(job.maxRssBytes ?? 0, row.maxRssBytes);
  }
  return jobs;
}

function idleTime({ elapsed, cores, cpu }: Job): number {
  return cpu && cores ? Math.max(0, elapsed * cores - cpu) : 0;
}

export function read(source: ByteSource): Profile {
  const jobs = jobsOf(listedRows(source)).sort(
    (a, b) => idleTime(b) - idleTime(a) || b.elapsed - a.elapsed,
  );
  if (jobs.length === 0) throw fileError(source.name, null, `the listing has no jobs. ${ADVICE}`);

  const unknown = jobs.some(({ elapsed, cpuEfficiency }) => elapsed > 0 && cpuEfficiency === null);
  return {
    ...fromRows(
      jobs.map(({ id, elapsed }) => ({ name: id, time: elapsed, calls: null, depth: 0 })),
    ),
    caveats: unknown
      ? [
          "A job cannot be judged without AllocCPUS and a TotalCPU above zero, which Slurm records only once it has ended.",
        ]
      : [],
    details: { jobs },
  };
}
