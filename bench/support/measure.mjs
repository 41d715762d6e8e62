import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { PYTHON } from "../../scripts/chosen-files.mjs";

export const WHYSLOW = [process.execPath, resolve("dist/node/whyslow.js")];
export const SHARED = resolve("../shared");

const DATA = process.env.BENCH_DATA ?? resolve("bench/data");

export function run([program, ...args], env = {}) {
  const start = performance.now();
  const result = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { ...process.env, ...env },
  });
  if (result.error) throw new Error(`${program} could not be run; is it on PATH?`);
  if (result.status !== 0)
    throw new Error(`${program} ended with ${result.status}: ${result.stderr.slice(-600)}`);
  return { ...result, seconds: (performance.now() - start) / 1000 };
}

export function python(script, ...args) {
  return run([PYTHON, "-B", script, ...args.map(String)]);
}

/** A path in the data folder. `make` writes the file the first time. */
export function dataFile(name, make) {
  mkdirSync(DATA, { recursive: true });
  const path = join(DATA, name);
  if (make && !existsSync(path)) make(path);
  return path;
}

/** From GNU time. */
export function peakMegabytes(command) {
  return (
    (Number(
      run(["time", "-f", "%M", ...command])
        .stderr.trim()
        .split("\n")
        .at(-1),
    ) *
      1024) /
    1e6
  );
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median seconds of each contender, run in turn after a warm-up. A contender is a command, or a
 * function that returns the seconds it measured.
 */
export async function interleaved(contenders, rounds = 5) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, each] of Object.entries(contenders)) {
      const seconds = Array.isArray(each) ? run(each).seconds : await each();
      if (round > 0) times[name].push(seconds);
    }
  }
  const medians = Object.entries(times).map(([name, seconds]) => [name, median(seconds)]);
  for (const [name, seconds] of medians) console.log(`    ${name}: ${seconds.toPrecision(3)} s`);
  return Object.fromEntries(medians);
}

/** Each side's best over rounds taken in turn: other load only ever slows a kernel down. */
export function bestOf(contenders, rounds = 3) {
  const best = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, seconds] of contenders.flatMap((each) => Object.entries(each()))) {
      best[name] = Math.min(best[name] ?? Infinity, seconds);
    }
  }
  for (const [name, seconds] of Object.entries(best))
    console.log(`    ${name}: ${seconds.toPrecision(3)} s`);
  return best;
}

/** Prints a figure, beside its target if it has one. */
export function report(what, value, unit, { atLeast, atMost } = {}) {
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const target = atLeast === undefined ? atMost && `at most ${atMost}` : `at least ${atLeast}`;
  const verdict = target ? ` (target: ${target}${unit}; ${met ? "met" : "MISSED"})` : "";
  console.log(`  ${what}: ${Number(value.toPrecision(3))}${unit}${verdict}`);
}
