/** Whether a run wrote the same files as the original's runs. */
import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { formatCount } from "../../../report/format";
import type { ArrayFiles, Ask, Tally } from "./ask";
import { bytesAt, haveSameBytes, ifPossible } from "./files";
import type { Outputs } from "./mirror";
import { sameTextFile } from "./same-text";

export type FileTally = Tally & { path: string; isUnsteady?: boolean };

const LARGEST_TEXT = 64 << 20;
const NOTHING = { same: 0, varying: 0, largestDifference: 0 };

interface Versions {
  path: string;
  originals: string[];
  actual: string;
}

function kindOf({ originals: [first] }: Versions): ArrayFiles["kind"] | undefined {
  const start = bytesAt(first, 0, 512).toString("latin1");
  if (start.startsWith("\x93NUMPY")) return "npy";
  if (start.startsWith("\x89HDF\r\n")) return "hdf5";
  return start.startsWith("PK") && start.includes(".npy") ? "npz" : undefined;
}

function textOf(path: string): string | undefined {
  if (statSync(path).size > LARGEST_TEXT) return undefined;
  const stored = readFileSync(path);
  const bytes = ifPossible(() => gunzipSync(stored, { maxOutputLength: LARGEST_TEXT })) ?? stored;
  if (bytes.includes(0)) return undefined;
  return ifPossible(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
}

function byBytes({ originals: [first, ...repeats], actual }: Versions): Tally {
  if (repeats.some((repeat) => !haveSameBytes(first, repeat))) return { ...NOTHING, varying: 1 };
  const size = (path: string): string => `${formatCount(statSync(path).size)} bytes`;
  const difference = { where: "", expected: size(first), actual: `${size(actual)}, not the same` };
  return { ...NOTHING, difference };
}

function byTextOrBytes(file: Versions, seconds: number): Tally {
  const texts = [file.actual, ...file.originals].flatMap((path) => textOf(path) ?? []);
  if (texts.length <= file.originals.length) return byBytes(file);
  return sameTextFile(texts.slice(1), texts[0], seconds);
}

/** Names that differ between the original's runs, as by the time of day, are paired in their order. */
function namesOf(originals: readonly Outputs[], actual: Outputs): (string | undefined)[][] {
  const isSteady = (path: string): boolean => originals.every((each) => each.has(path));
  const runs = [...originals, actual];
  const steady = [...originals[0].keys()].filter(isSteady).map((path) => runs.map(() => path));
  const others = runs.map((run) => [...run.keys()].filter((path) => !isSteady(path)).toSorted());
  const count = Math.max(...others.map(({ length }) => length));
  return [...steady, ...Array.from({ length: count }, (_, at) => others.map((paths) => paths[at]))];
}

export function sameFiles(
  originals: readonly Outputs[],
  actual: Outputs,
  seconds: number,
  ask: Ask,
): FileTally[] {
  const tallies: FileTally[] = [];
  const arrays: (Versions & ArrayFiles)[] = [];
  const stateOf = (kept?: string | null): string | null =>
    kept === undefined ? null : kept === null ? "deletes it" : "writes it";

  for (const names of namesOf(originals, actual)) {
    const path = names.find(Boolean) ?? "";
    const kept = [...originals, actual].map((run, at) => run.get(names[at] ?? ""));
    const states = kept.map(stateOf);
    const found = states.pop() ?? null;
    const stored = kept.flatMap((each) => each ?? []);
    if (new Set(states).size > 1) tallies.push({ ...NOTHING, path, varying: 1 });
    else if (found !== states[0])
      tallies.push({
        ...NOTHING,
        path,
        difference: { where: "", expected: states[0], actual: found },
      });
    else if (stored.length > 0) {
      const file = { path, originals: stored.slice(0, -1), actual: stored[stored.length - 1] };
      const kind = kindOf(file);
      if (file.originals.some((each) => haveSameBytes(each, file.actual)))
        tallies.push({ ...NOTHING, path, same: Number(statSync(file.actual).size > 0) });
      else if (kind) arrays.push({ ...file, kind });
      else tallies.push({ path, ...byTextOrBytes(file, seconds) });
    }
  }

  const pairs = arrays.map(({ path: _, ...pair }) => pair);
  const byValue = pairs.length > 0 ? ask("files", { pairs }) : [];
  return tallies.concat(
    arrays.map((file, at) => {
      const tally = byValue[at] ?? byBytes(file);
      return { ...tally, path: file.path, isUnsteady: tally.varying > 0 && tally.same === 0 };
    }),
  );
}
