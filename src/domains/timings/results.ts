/** Timings of the user's programs, measured or read from a table, as the parts of a Report. */
import { notableLoad } from "../../analysis/load";
import { scalingCurves } from "../../analysis/scaling";
import { largest, median } from "../../analysis/statistics";
import { worthwhileCores } from "../../findings/worthwhile-cores";
import { roundToDigits } from "../../report/format";
import type { Machine, Report, ScalingPoint, Variant } from "../../report/schema";
import type { Answer, Point, Program } from "./answer";

export const WHOLE_RUN = "Whole run";

/** Start-up and helper threads add this much of a core to a program that works on one thread. */
const HELPER_THREADS = 0.15;

export function busyCores(coresUsed: number): number {
  return Math.ceil(coresUsed - HELPER_THREADS);
}

/**
 * Ready threads are counted as well as CPU time, since a busy machine starves a parallel program of
 * the latter. From outside, a serial part and uneven shares look alike, so the shares count as even.
 */
function busyOf(point: Point, base: Point): ScalingPoint["busy"] {
  const { cores, cpuSeconds, othersSeconds = 0, readyThreads = 0 } = point;
  if (cpuSeconds === undefined) return undefined;
  const wall = median(point.seconds);
  const used = cpuSeconds / wall;
  const hasGained = median(base.seconds) / wall >= 1.1;
  const busy = hasGained ? busyCores(used) : Math.round(used);
  const workers = Math.max(0, busy, Math.round(readyThreads));
  const held = Math.min(cpuSeconds + othersSeconds, wall * Math.min(cores, workers));
  const total = roundToDigits(Math.max(cpuSeconds, held), 4);
  return { workers, total, most: roundToDigits(total / cores, 4) };
}

/** Under this, a program's start-up is much of its time. */
export const SHORT_RUN_SECONDS = 0.2;

/** Of a run that whyslow watched. A table's times may be those of one step, or of an idle machine. */
function doubtsOn(point: Point): Pick<ScalingPoint, "taken" | "tooShort" | "differs"> {
  const { cores, cpuSeconds = 0, othersSeconds, readyThreads, agrees } = point;
  if (othersSeconds === undefined) return {};
  const wall = median(point.seconds);
  // Nothing was taken from a program that slept, or that had the one core that it wanted.
  const wasServed = readyThreads === 0 || (readyThreads === 1 && cpuSeconds > 0.85 * wall);
  const taken = wasServed ? undefined : notableLoad(othersSeconds / wall, cores);
  return {
    ...(taken && { taken }),
    ...(wall < SHORT_RUN_SECONDS && { tooShort: true }),
    ...(agrees === false && { differs: true }),
  };
}

function agreementOf(points: readonly Point[]): Variant["agrees"] {
  if (points.some(({ agrees }) => agrees === false)) return false;
  return (points.length > 0 && points.every(({ agrees }) => agrees)) || null;
}

/** Meshes are seldom cut to an exact multiple. */
export const EVEN_SHARES = 1.3;

/** The power of the size that keeps each core's share even: 3 for the side of a cube. Null if none does. */
export function powerOfSize(points: readonly Point[]): number | null {
  const isEven = (power: number): boolean => {
    const shares = points.map(({ size = NaN, cores }) => size ** power / cores);
    return largest(shares) <= EVEN_SHARES * Math.min(...shares);
  };
  return [1, 2, 3].find(isEven) ?? null;
}

export function idOf(index: number): string {
  return index === 0 ? "command" : `command-${index + 1}`;
}

/** The run on the most cores that it really had. */
function fullest({ points }: Pick<Program, "points">, cores: number): Point | undefined {
  return points.findLast((point) => point.cores <= cores) ?? points[0];
}

function variantsOf(program: Program, id: string, cores: number): Variant[] {
  const point = fullest(program, cores);
  const taken = point && doubtsOn(point).taken;
  const common = {
    label: program.label,
    description: "",
    backend: "external",
    workers: point?.cores ?? 1,
    agrees: agreementOf(program.points),
    ...(taken && { taken }),
  } as const;
  const parts = program.timings.map(({ name, seconds }, index) => ({
    ...common,
    id: `${id}/${index + 1}`,
    job: name,
    seconds,
    counters: {},
  }));
  if (!point) return parts;
  const { seconds, cpuSeconds, coresUsed, peakBytes } = point;
  const measured = Object.entries({ cpuSeconds, coresUsed, peakBytes }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value] as const],
  );
  const counters = Object.fromEntries(measured);
  return [...parts, { ...common, id, job: WHOLE_RUN, seconds, counters }];
}

export function timedParts(
  programs: readonly Program[],
  cores: number,
): Pick<Report, "variants" | "scaling"> {
  return {
    variants: programs.flatMap((program, index) => variantsOf(program, idOf(index), cores)),
    scaling: programs.flatMap(({ points, unit }, index) =>
      points.map((point) => ({
        variant: idOf(index),
        workers: point.cores,
        seconds: point.seconds,
        ...doubtsOn(point),
        unit,
        work:
          point.size && (point.size / (points[0].size ?? point.size)) ** (powerOfSize(points) ?? 1),
        busy: unit ? undefined : busyOf(point, points[0]),
      })),
    ),
  };
}

export function resultsOf(
  programs: readonly Program[],
  machine: Machine,
): Pick<Report, "variants" | "scaling"> & { answer: Answer } {
  const parts = timedParts(programs, machine.cores);
  const curves = scalingCurves({ ...parts, machine });
  const advised = programs.map((program, index) => {
    const curve = curves.find(({ variant }) => variant === idOf(index));
    const best = curve && !program.unit ? worthwhileCores(curve) : null;
    return { ...program, coresToRequest: best?.workers ?? null };
  });
  return { ...parts, answer: { programs: advised, cores: advised[0]?.coresToRequest ?? null } };
}

/** The machine that reads a table is not the one that was timed, of which little is known. */
export function machineOfTable(programs: readonly Program[]): Machine {
  const counts = programs.flatMap(({ points }) => points.map(({ cores }) => cores));
  return {
    runtime: "Timed",
    system: "a machine not named",
    cores: largest(counts, 1),
    coresFrom: "the most in the table",
    ...(programs[0].unit && { unit: programs[0].unit }),
    timerResolution: 0,
  };
}
