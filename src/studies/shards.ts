/** What must hold of any set of shards before it is merged. */
import { formatCount } from "../report/format";
import { fileError, InputError } from "../report/input-error";
import type { Report, StudyParts } from "../report/schema";

export interface ShardFile<Parts extends StudyParts = StudyParts> {
  name: string;
  report: Report<Parts>;
}

const MOST_NAMED = 12;

function listed(names: readonly (string | number)[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${formatCount(more)} more` : "");
}

export function missingError(names: readonly string[]): InputError {
  const [verb, them] = names.length === 1 ? ["is", "it"] : ["are", "them"];
  return new InputError(
    `${listed(names)} ${verb} missing. Running submit.sh again redoes only ${them}.`,
  );
}

/** Blames the file that differs from most of the others. `facts` are what all must share. */
export function checkAlike<Parts extends StudyParts>(
  files: readonly ShardFile<Parts>[],
  facts: (report: Report<Parts>) => Record<string, unknown>,
): void {
  const known = files.map(({ report }) => facts(report));
  for (const fact of new Set(known.flatMap(Object.keys))) {
    const values = known.map((each) => JSON.stringify(each[fact]) ?? "not set");
    const votes = new Map<string, number>();
    for (const value of values) votes.set(value, (votes.get(value) ?? 0) + 1);
    if (votes.size === 1) continue;
    const [[usual]] = [...votes].toSorted((a, b) => b[1] - a[1]);
    const odd = values.findIndex((value) => value !== usual);
    throw fileError(
      files[odd].name,
      null,
      `this shard is of another run: its ${fact} is ${values[odd]}, and that of ${files[values.indexOf(usual)].name} is ${usual}.`,
    );
  }
}

/** `parts` says in words what a file holds; no two files may hold the same. */
export function checkDistinct<Parts extends StudyParts>(
  files: readonly ShardFile<Parts>[],
  parts: (report: Report<Parts>) => string[],
): void {
  const holders = new Map<string, string>();
  for (const { name, report } of files) {
    for (const part of parts(report)) {
      const other = holders.get(part);
      if (other === name) throw fileError(name, null, `this shard is given twice.`);
      if (other) throw fileError(name, null, `${part} is given twice: ${other} holds it too.`);
      holders.set(part, name);
    }
  }
}

/** Names a missing shard's file as well, if those that are here are named as the job scripts do. */
export function checkComplete(files: readonly ShardFile[], present: number[], of: number): void {
  const here = new Set(present);
  const absent = Array.from({ length: of }, (_, index) => index + 1).filter((n) => !here.has(n));
  if (absent.length === 0) return;
  const [, folder] = new RegExp(`^(.*)shard-\\d+-of-${of}\\.json$`, "s").exec(files[0].name) ?? [];
  throw missingError(
    absent.map((n) =>
      folder === undefined ? `shard ${n} of ${of}` : `${folder}shard-${n}-of-${of}.json`,
    ),
  );
}
