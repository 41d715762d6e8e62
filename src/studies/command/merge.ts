import type { Answer } from "../../domains/timings/answer";
import { resultsOf } from "../../domains/timings/results";
import { plural } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Report } from "../../report/schema";
import { checkAlike, checkComplete, checkDistinct, type ShardFile } from "../shards";
import type { Parts } from "./study";

const programsOf = ({ answer }: Report<Parts>): Answer["programs"] => answer.programs;
const countsOf = (report: Report<Parts>): number[] =>
  programsOf(report)[0].points.map(({ cores }) => cores);

/** Only the file names that the job scripts give can show that a core count is missing. */
function checkByNames(files: readonly ShardFile[]): void {
  const places = files.map(({ name }) => /shard-(\d{1,4})-of-(\d{1,4})\.json$/.exec(name));
  if (!places.every((place) => place !== null)) return;
  const of = Math.max(...places.map((place) => Number(place[2])));
  const shards = places.map((place) => Number(place[1]));
  checkComplete(files, shards, of);
}

/** Joins Reports of `whyslow scale` that timed the same commands at different core counts. */
export function merge(files: readonly ShardFile<Parts>[]): Report<Parts> {
  for (const { name, report } of files) {
    const isMeasured = report.input.commands?.every(({ argv }) => argv);
    if (!isMeasured || countsOf(report).length === 0)
      throw fileError(name, null, "this is not a shard: whyslow scale did not save it.");
  }
  checkAlike(files, (report) => ({
    command: report.input.commands?.map(({ argv }) => argv?.join(" ")),
    "list of names": programsOf(report).map(({ label }) => label),
  }));
  checkDistinct(files, (report) =>
    countsOf(report).map((cores) => `the run on ${plural(cores, "core")}`),
  );
  checkByNames(files);

  const reports = files.map(({ report }) => report);
  const [fullest] = reports.toSorted((a, b) => Math.max(...countsOf(b)) - Math.max(...countsOf(a)));
  const programs = programsOf(fullest).map((program, index) => ({
    ...program,
    points: reports
      .flatMap((report) => programsOf(report)[index].points)
      .toSorted((a, b) => a.cores - b.cores),
  }));
  const processors = new Set(reports.map(({ machine }) => machine.processor ?? "unknown"));
  const caveats = [
    processors.size > 1
      ? `The core counts ran on different processors (${[...processors].join("; ")}), so the speed-ups mix hardware with scaling. Give submit.sh a --constraint.`
      : "Each core count was timed by itself, not in turn with the others, so a busier node or hour shows as worse scaling.",
    ...new Set(reports.flatMap((report) => report.caveats)),
  ];
  return { ...fullest, ...resultsOf(programs, fullest.machine), caveats };
}
