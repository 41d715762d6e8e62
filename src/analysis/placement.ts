/** Where each step of a variant ran, and what crossed between host and device. */
import { roundToDigits } from "../report/format";
import type { Machine, Variant } from "../report/schema";
import { z } from "../report/zod";

const stepSchema = z.object({
  name: z.string(),
  place: z.enum(["host", "upload", "device", "download"]),
  calls: z.int().nonnegative(),
  bytes: z.int().nonnegative(),
});

export type Step = z.infer<typeof stepSchema>;

/** The counters of a variant that was given the GPU, for one run. */
export type GpuCounts = {
  dispatches: number;
  submits: number;
  waits: number;
  bytesUp: number;
  bytesDown: number;
  /** The sum over dispatches of the threads that had something to do. */
  threads: number;
  /** Of the storage that was uploaded to. More bytes up than this means that some went again. */
  bytesResident: number;
  /** In kernels, by the device's own clock. Absent where its timestamps cannot be trusted. */
  deviceSeconds?: number;
  /** The host's part of the copies. The bus may take longer. */
  copySeconds: number;
  /** Of the run that was counted. */
  wallSeconds?: number;
  /** Before that run, and in no timing. */
  compileSeconds?: number;
};

/** How one variant fared when its answer was checked. */
export const checkSchema = z.object({
  variant: z.string(),
  label: z.string(),
  precision: z.enum(["float32", "float64"]),
  /** Against the float64 reference, and 1 at most. */
  error: z.number().nonnegative(),
  /** In place of the usual one for its precision. */
  tolerance: z.number().nonnegative().optional(),
  /** Of a variant that was given the GPU. A short link leaves them out. */
  steps: z.array(stepSchema).optional(),
});

export type Check = z.infer<typeof checkSchema>;

/** The steps that a variant would take, worked out where no GPU could count them. */
export const predictedSchema = checkSchema.pick({ variant: true, label: true, steps: true });

/** The parts of an answer that say where steps ran. */
export interface Placed {
  checks: readonly Check[];
  predicted?: readonly z.infer<typeof predictedSchema>[];
}

export const TOLERANCES = { float32: 1e-4, float64: 1e-9 };

export function passes({
  precision,
  error,
  tolerance = TOLERANCES[precision],
}: Pick<Check, "precision" | "error" | "tolerance">): boolean {
  return error <= tolerance && error < 1;
}

/** An error as a Report holds it: short, and finite even if the answer was not. */
export function boundedError(error: number): number {
  return error <= 1 ? roundToDigits(error, 2) : 1;
}

export function countsOf({ counters }: Variant): GpuCounts | null {
  return "dispatches" in counters && "bytesUp" in counters ? (counters as GpuCounts) : null;
}

/** Whether a GPU variant's times are the GPU's, and not those of software or of a slow browser. */
export function timesHold(gpu: Machine["gpu"]): boolean {
  return gpu !== undefined && !gpu.software && !gpu.waitSeconds;
}

/** Ends the label of a GPU variant whose times do not hold. */
export function markOf(gpu: Machine["gpu"]): string {
  if (gpu?.software) return " (software)";
  return gpu?.waitSeconds ? " (slow waits)" : "";
}
