/** Where each step of a variant ran, and what crossed between host and device. */
import { z } from "./zod";

export const stepSchema = z.object({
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
  /** In kernels, by the device's own clock. Absent where the adapter has no timestamps. */
  deviceSeconds?: number;
};
