import type { Ceiling } from "../../analysis/roofline";
import { median } from "../../analysis/statistics";
import { roundToDigits } from "../../report/format";
import type { Run } from "../run";
import type { Routine } from "../sampling";
import { onEachWorker } from "../schedule";
import { OPERATIONS, type Probe, type probeCeiling } from "./probe";

const LABEL = "Measuring the ceilings";
const PROBES: Probe[] = ["float32", "float64", "read", "copy"];
const ROUNDS = 5;
const UNSTEADY = 1.3;
const MEBIBYTE = 2 ** 20;

/** Together several times the largest cache that the workers are likely to have. */
function bytesEach(workers: number): number {
  // The odd part keeps the streams from competing for the same cache sets.
  return Math.max(32, Math.ceil(256 / workers)) * MEBIBYTE + 4352;
}

/**
 * Measures the arithmetic peak and the memory bandwidth, on one worker and on all cores, and adds
 * them to the Report's machine. It takes about two seconds.
 */
export async function measureCeilings(
  run: Run<{ probeCeiling: typeof probeCeiling }>,
): Promise<void> {
  const { pool } = run;
  const most = Math.min(pool.size, run.machine.cores);
  const counts = [...new Set([1, most])];
  const routines = counts.flatMap((workers) =>
    PROBES.map(
      (probe): Routine =>
        (repeats) =>
          onEachWorker(workers, (worker) =>
            pool.call(worker, LABEL, "probeCeiling", probe, repeats, bytesEach(workers)),
          ),
    ),
  );
  // The first call claims the memory, and would pass for a slow sample.
  for (const routine of routines) await routine(1);
  const measured = await run.sample(LABEL, routines, ROUNDS);
  await onEachWorker(most, (worker) => pool.call(worker, LABEL, "probeCeiling", null));

  const ceilings = counts.map((workers, index): Ceiling => {
    // A ceiling is the best that was seen, since noise can only lower it.
    const rate = (probe: Probe, amount: number): number => {
      const { seconds } = measured[index * PROBES.length + PROBES.indexOf(probe)];
      return roundToDigits((workers * amount) / Math.min(...seconds), 3);
    };
    return {
      workers,
      float32: rate("float32", OPERATIONS.float32),
      float64: rate("float64", OPERATIONS.float64),
      bandwidth: Math.max(rate("read", bytesEach(workers)), rate("copy", bytesEach(workers))),
    };
  });
  const disturbed = measured.filter(
    ({ seconds }) => median(seconds) > UNSTEADY * Math.min(...seconds),
  );
  if (2 * disturbed.length >= measured.length) {
    run.caveat("The machine was busy while its ceilings were measured, so they may be too low.");
  }
  run.emit({ type: "machine", machine: { ceilings } });
}
