/** Slurm's accounting, with whichever columns the user chose: aligned, or parted by | or the like. */
import { atLine, splitLine } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Profile } from "../profile";
import { wholeLines } from "../../../io/whole-file";
import { parseAmount, parseDuration, profileOfJobs, type Listed } from "./jobs";

const ADVICE = "List it with: sacct -j JOB -P -o JobID,State,Elapsed,TotalCPU,AllocCPUS,MaxRSS";

/** A row, with what tells a step from a job when its id does not. */
interface Row extends Listed {
  line: number;
  name: string;
  /** Null if the listing has no column that only one of the two fills. */
  isMarkedAsStep: boolean | null;
}

/** Only a job's own row fills these. */
const JOB_COLUMNS = ["partition", "user", "timelimit"];
const SHELL_STEPS = /^(batch|extern|interactive|interacti\+)$/;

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

function listedRows(source: ByteSource): Row[] {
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
    const cpu = numberOf(parseDuration, "totalcpu");
    const cores = numberOf(parseAmount, "alloccpus", "ncpus", "reqcpus");
    const asked = /\bcpu=(\d{1,9})\b/.exec(textOf("reqtres"))?.[1];
    const requested = numberOf(parseAmount, "reqcpus") ?? Number(asked);
    const marker = JOB_COLUMNS.find((name) => header.includes(name));
    return {
      line: index + 1,
      name: textOf("jobname"),
      isMarkedAsStep: marker ? !textOf(marker) : memory < 0 ? null : Boolean(cells[memory]),
      id: textOf("jobid", "jobidraw").slice(0, 40),
      state: textOf("state").slice(0, 40),
      elapsed,
      cpu,
      // A step that was never polled has a huge MinCPU, which is no duration.
      polled: parseDuration(textOf("avecpu", "mincpu")) || null,
      cores,
      ...(requested > 0 && requested !== cores && { requested }),
      nodes: numberOf(parseAmount, "nnodes", "allocnodes"),
      maxRssBytes: numberOf(parseAmount, "maxrss"),
      ...(/gpu/.test(textOf("alloctres", "reqtres", "allocgres")) && { gpu: true as const }),
    };
  });
}

/** A narrow column ends an id with +, which can take the dot of a step with it. */
const isCut = ({ id }: Row): boolean => /^[^.]*\+$/.test(id);

function checkCutIds(rows: readonly Row[], file: string): void {
  const cut = rows.filter(isCut);
  const shells = cut.filter(({ name }) => SHELL_STEPS.test(name));
  const areAllJobs = shells.length === 0 && cut.every(({ name }) => name);
  const areMarked = cut.every(({ isMarkedAsStep }) => isMarkedAsStep !== null);
  if (areAllJobs || (areMarked && shells.every(({ isMarkedAsStep }) => isMarkedAsStep))) return;
  const cause = "JobID is cut short, so steps cannot be told from jobs.";
  throw fileError(file, atLine(cut[0].line), `${cause} ${ADVICE}`);
}

/** A job's row includes its steps' time, but only they have the memory. A step without its job stands alone. */
function jobsOf(rows: readonly Row[]): Listed[] {
  const jobs: Listed[] = [];
  const byId = new Map<string, Listed>();
  for (const row of rows) {
    const { line: _, name, isMarkedAsStep, ...listed } = row;
    const [id, step] = row.id.split(".");
    const job = isCut(row) ? isMarkedAsStep && jobs.at(-1) : step !== undefined && byId.get(id);
    if (!job) {
      // A shell whose job is not listed says nothing of the work.
      if (isCut(row) && SHELL_STEPS.test(name)) continue;
      jobs.push(listed);
      byId.set(row.id, listed);
      continue;
    }
    if (row.maxRssBytes !== null) job.maxRssBytes = Math.max(job.maxRssBytes ?? 0, row.maxRssBytes);
    // The extern step only waits, and its time is often 0.
    if (name === "extern" || step?.startsWith("e")) continue;
    (job.steps ??= []).push({
      ...listed,
      isShell: SHELL_STEPS.test(name) || /^[bi]/.test(step ?? ""),
    });
  }
  // The shell of a job that is not listed only waited, if a step beside it did the work.
  const launched = new Set(jobs.flatMap(({ id }) => /^(.*)\.\d/.exec(id)?.[1] ?? []));
  return jobs.filter(({ id }) => !/\.(\D|$)/.test(id) || !launched.has(id.split(".")[0]));
}

export function read(source: ByteSource): Profile {
  const rows = listedRows(source);
  checkCutIds(rows, source.name);
  const jobs = jobsOf(rows);
  if (jobs.length === 0) throw fileError(source.name, null, `the listing has no jobs. ${ADVICE}`);
  return profileOfJobs(jobs);
}
